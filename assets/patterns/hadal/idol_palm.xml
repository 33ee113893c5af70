<?xml version="1.0"?>
<!-- Five fingers, spread at the ship. -->
<bulletml>
  <action label="top">
    <repeat><times>1 + 3.4 * $rank</times><action>
      <actionRef label="fan">
        <param>5</param><param>15</param><param>0</param><param>1.7 + 0.6 * $rank</param>
      </actionRef>
      <wait>6</wait>
    </action></repeat>
  </action>
  <!-- $1 shots, $2 degrees apart, about direction $3, at speed $4. -->
  <action label="fan">
    <fire><direction type="aim">$3 - $2 * ($1 - $1 % 1 - 1) / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$2</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
