<?xml version="1.0"?>
<!-- A whirlpool of sparks whose arms are woven from two speeds. -->
<bulletml>
  <action label="top">
    <actionRef label="whirl"><param>0</param></actionRef>
  </action>

  <action label="whirl">
    <actionRef label="circle"><param>5 + 7 * $rank</param><param>$1</param><param>1.3 + 0.4 * $rank</param></actionRef>
    <actionRef label="circle">
      <param>5 + 7 * $rank</param><param>360 - $1</param><param>0.95 + 0.35 * $rank</param>
    </actionRef>
    <wait>16 - 7 * $rank</wait>
    <wait>11 - 44 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="whirl"><param>($1 + 8.5) % 360</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
