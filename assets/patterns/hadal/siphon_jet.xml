<?xml version="1.0"?>
<!-- Three quick aimed jets. The middle one is true; the others cut off a slow retreat. -->
<bulletml>
  <action label="top">
    <repeat><times>3 + 3 * $rank</times><action>
      <actionRef label="fan">
        <param>3</param><param>14 - 3 * $rank</param><param>0</param><param>2.3 + 0.8 * $rank</param>
      </actionRef>
      <wait>5</wait>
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
