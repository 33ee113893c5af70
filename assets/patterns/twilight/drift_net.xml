<?xml version="1.0"?>
<!-- A net: circles in pairs that turn against each other, so that the strands cross in diamonds. -->
<bulletml>
  <action label="top">
    <actionRef label="mesh"><param>0</param></actionRef>
  </action>

  <!-- $1 is how far both have turned. -->
  <action label="mesh">
    <actionRef label="circle">
      <param>7 + 10 * $rank</param><param>180 + $1</param><param>1.15 + 0.45 * $rank</param>
    </actionRef>
    <actionRef label="pellet_circle">
      <param>7 + 10 * $rank</param><param>180 - $1</param><param>1.15 + 0.45 * $rank</param>
    </actionRef>
    <wait>17 - 8 * $rank</wait>
    <wait>11 - 44 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="mesh"><param>($1 + 5.5 - 2 * $rank) % 360</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="pellet_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="pellet"/></fire>
    </action></repeat>
  </action>
</bulletml>
