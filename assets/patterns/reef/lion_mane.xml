<?xml version="1.0"?>
<!-- Flowers of pointed petals, each turned a little from the last. -->
<bulletml>
  <action label="top">
    <actionRef label="flower"><param>0</param><param>6 + 8 * $rank</param></actionRef>
  </action>

  <!-- $2 petals, the first in direction $1. -->
  <action label="flower">
    <actionRef label="star_circle"><param>$2</param><param>$1</param><param>1.55 + 0.4 * $rank</param></actionRef>
    <actionRef label="edges">
      <param>$1</param><param>$2</param><param>4</param><param>1.42 + 0.4 * $rank</param>
    </actionRef>
    <actionRef label="edges">
      <param>$1</param><param>$2</param><param>7</param><param>1.27 + 0.4 * $rank</param>
    </actionRef>
    <actionRef label="edges">
      <param>$1</param><param>$2</param><param>8.5</param><param>1.1 + 0.4 * $rank</param>
    </actionRef>
    <wait>66 - 34 * $rank</wait>
    <wait>34 - 136 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="flower"><param>($1 + 23) % 360</param><param>$2</param></actionRef>
  </action>

  <!-- Both edges of every petal, $3 degrees from its middle, at speed $4. -->
  <action label="edges">
    <actionRef label="circle"><param>$2</param><param>$1 - $3</param><param>$4</param></actionRef>
    <actionRef label="circle"><param>$2</param><param>$1 + $3</param><param>$4</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="star_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="star"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="star"/></fire>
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
