<?xml version="1.0"?>
<!-- A short shower from the belly lights. -->
<bulletml>
  <action label="top">
    <repeat><times>1 + 3.4 * $rank</times><action>
      <actionRef label="arc">
        <param>2 + 2 * $rank</param><param>180</param><param>26 + 20 * $rank</param><param>1 + 0.4 * $rank</param>
      </actionRef>
      <wait>9</wait>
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
