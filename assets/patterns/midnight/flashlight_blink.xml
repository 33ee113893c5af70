<?xml version="1.0"?>
<!-- A blink: two shots that straddle the ship, and one that finds it. -->
<bulletml>
  <action label="top">
    <actionRef label="aimed_arc">
      <param>2 + 2 * $rank</param><param>0</param><param>30</param><param>1.5 + 0.6 * $rank</param>
    </actionRef>
    <wait>8</wait>
    <fire><direction type="aim">0</direction><speed>1.8 + 0.6 * $rank</speed><bullet/></fire>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="aimed_arc">
    <fire><direction type="aim">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
