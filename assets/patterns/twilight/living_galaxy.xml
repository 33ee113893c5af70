<?xml version="1.0"?>
<!-- The core unwinds: spiral arms that wind up, slow, and turn back. -->
<bulletml>
  <action label="top">
    <actionRef label="arms"><param>0</param><param>80</param></actionRef>
  </action>

  <!-- Four shots along each arm, then a gap. $1 swings like a pendulum, and $2 is its rate. -->
  <action label="arms">
    <actionRef label="circle"><param>6 + 8 * $rank</param><param>$1</param><param>1.1 + 0.4 * $rank</param></actionRef>
    <wait>6 - 2 * $rank</wait>
    <actionRef label="circle">
      <param>6 + 8 * $rank</param><param>$1 + 0.04 * $2</param><param>1.1 + 0.4 * $rank</param>
    </actionRef>
    <wait>6 - 2 * $rank</wait>
    <actionRef label="circle">
      <param>6 + 8 * $rank</param><param>$1 + 0.08 * $2</param><param>1.1 + 0.4 * $rank</param>
    </actionRef>
    <wait>6 - 2 * $rank</wait>
    <actionRef label="circle">
      <param>6 + 8 * $rank</param><param>$1 + 0.12 * $2</param><param>1.1 + 0.4 * $rank</param>
    </actionRef>
    <wait>6 - 2 * $rank</wait>
    <wait>12 - 8 * $rank</wait>
    <wait>26 - 104 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="arms"><param>$1 + 0.26 * $2</param><param>$2 - 0.26 * ($1 + 0.26 * $2)</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
