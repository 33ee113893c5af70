<?xml version="1.0"?>
<!-- The snout sweeps the water like a searchlight, in dashed beams. -->
<bulletml>
  <action label="top">
    <actionRef label="beam"><param>0</param><param>34</param></actionRef>
  </action>

  <!-- $1 swings like a pendulum, and $2 is its rate. -->
  <action label="beam">
    <repeat><times>2 + 2 * $rank</times><action>
      <actionRef label="circle">
        <param>6 + 7 * $rank</param><param>180 + $1</param><param>1.5 + 0.4 * $rank</param>
      </actionRef>
      <wait>4</wait>
    </action></repeat>
    <wait>18 - 14 * $rank</wait>
    <wait>14 - 56 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="beam"><param>$1 + 0.4 * $2</param><param>$2 - 0.4 * ($1 + 0.4 * $2)</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
