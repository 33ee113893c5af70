<?xml version="1.0"?>
<!-- The fibres of an iris: curved dashes, bent one way and then the other. -->
<bulletml>
  <action label="top">
    <actionRef label="dash"><param>1</param></actionRef>
    <actionRef label="dash"><param>-1</param></actionRef>
  </action>
  <action label="dash">
    <repeat><times>3 + 3.4 * $rank</times><action>
      <actionRef label="ring">
        <param>18 + 20 * $rank</param><param>360 / (18 + 20 * $rank) + $1 * (1.5 - 1.1 * $rank)</param><param>0.95</param>
      </actionRef>
      <wait>7 - 2 * $rank</wait>
    </action></repeat>
    <wait>34 - 15 * $rank</wait>
    <actionRef label="ring_rim">
      <param>18 + 20 * $rank</param><param>540 / (18 + 20 * $rank)</param><param>0.95</param>
    </actionRef>
    <wait>22 - 9 * $rank</wait>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="sequence">$2</direction><speed>$3</speed><bullet label="pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="pellet"/></fire>
    </action></repeat>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring_rim">
    <fire><direction type="sequence">$2</direction><speed>$3</speed><bullet label="bead"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="bead"/></fire>
    </action></repeat>
  </action>
</bulletml>
