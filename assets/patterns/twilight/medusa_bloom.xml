<?xml version="1.0"?>
<!-- Circles of little jellyfish: each is a dome with a trailing stalk. -->
<bulletml>
  <action label="top">
    <actionRef label="brood"><param>0</param><param>7 + 10 * $rank</param></actionRef>
  </action>

  <!-- $2 of them, the first in direction $1. -->
  <action label="brood">
    <actionRef label="ring_circle"><param>$2</param><param>$1</param><param>1.3 + 0.4 * $rank</param></actionRef>
    <actionRef label="circle"><param>$2</param><param>$1 - 3</param><param>1.25 + 0.4 * $rank</param></actionRef>
    <actionRef label="circle"><param>$2</param><param>$1 + 3</param><param>1.25 + 0.4 * $rank</param></actionRef>
    <actionRef label="circle"><param>$2</param><param>$1 - 4.5</param><param>1.16 + 0.4 * $rank</param></actionRef>
    <actionRef label="circle"><param>$2</param><param>$1 + 4.5</param><param>1.16 + 0.4 * $rank</param></actionRef>
    <repeat><times>2 + 1.6 * $rank</times><action>
      <wait>7</wait>
      <actionRef label="circle"><param>$2</param><param>$1</param><param>1.25 + 0.4 * $rank</param></actionRef>
    </action></repeat>
    <wait>50 - 36 * $rank</wait>
    <wait>36 - 144 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="brood"><param>($1 + 29) % 360</param><param>$2</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="ring_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="ring"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="ring"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
