<?xml version="1.0"?>
<!-- Ribbons that ripple like the fin of the oarfish, cut into lengths with a gap between. -->
<bulletml>
  <action label="top">
    <actionRef label="length"><param>0</param><param>16</param></actionRef>
  </action>

  <!-- $1 swings like a pendulum, and $2 is its rate. -->
  <action label="length">
    <actionRef label="circle">
      <param>7 + 10 * $rank</param><param>180 + $1</param><param>1.45 + 0.5 * $rank</param>
    </actionRef>
    <wait>4</wait>
    <actionRef label="circle">
      <param>7 + 10 * $rank</param><param>180 + $1 + 0.12 * $2</param><param>1.45 + 0.5 * $rank</param>
    </actionRef>
    <wait>4</wait>
    <actionRef label="circle">
      <param>7 + 10 * $rank</param><param>180 + $1 + 0.24 * $2</param><param>1.45 + 0.5 * $rank</param>
    </actionRef>
    <wait>4</wait>
    <actionRef label="circle">
      <param>7 + 10 * $rank</param><param>180 + $1 + 0.36 * $2</param><param>1.45 + 0.5 * $rank</param>
    </actionRef>
    <wait>4</wait>
    <wait>18 - 14 * $rank</wait>
    <wait>18 - 72 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="length"><param>$1 + 0.6 * $2</param><param>$2 - 0.6 * ($1 + 0.6 * $2)</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
