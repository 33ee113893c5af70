<?xml version="1.0"?>
<!-- A half circle of spines away from the rock. They lengthen with rank. -->
<bulletml>
  <action label="top">
    <repeat><times>1 + 2 * $rank</times><action>
      <actionRef label="arc">
        <param>6 + 5 * $rank</param><param>180</param><param>150</param><param>1.05 + 0.45 * $rank</param>
      </actionRef>
      <wait>7</wait>
    </action></repeat>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="arc">
    <fire><direction type="absolute">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
