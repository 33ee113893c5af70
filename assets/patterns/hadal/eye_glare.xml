<?xml version="1.0"?>
<!-- A bar of light across the ship, then a spear through its middle. -->
<bulletml>
  <action label="top">
    <actionRef label="fan">
      <param>3 + 7 * $rank</param><param>2.4</param><param>0</param><param>2 + 0.6 * $rank</param>
    </actionRef>
    <wait>24</wait>
    <fire><direction type="aim">0</direction><speed>2</speed><bullet label="orb"/></fire>
    <repeat><times>2 + 2 * $rank</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">0.25</speed><bullet label="orb"/></fire>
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
