<?xml version="1.0"?>
<!-- A sunrise in the dark: long rays, with a scalloped halo between each set and the next. -->
<bulletml>
  <action label="top">
    <actionRef label="sun"><param>0</param><param>12 + 14 * $rank</param></actionRef>
  </action>

  <!-- $2 rays, the first in direction $1. -->
  <action label="sun">
    <repeat><times>4 + 3 * $rank</times><action>
      <actionRef label="needle_circle"><param>$2</param><param>$1</param><param>1.7 + 0.5 * $rank</param></actionRef>
      <wait>5</wait>
    </action></repeat>
    <wait>8</wait>
    <actionRef label="bead_circle">
      <param>$2</param><param>$1 + 180 / $2</param><param>1.12 + 0.3 * $rank</param>
    </actionRef>
    <actionRef label="circle"><param>$2</param><param>$1 + 110 / $2</param><param>1.06 + 0.3 * $rank</param></actionRef>
    <actionRef label="circle"><param>$2</param><param>$1 + 250 / $2</param><param>1.06 + 0.3 * $rank</param></actionRef>
    <wait>44 - 34 * $rank</wait>
    <wait>50 - 200 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="sun"><param>($1 + 11) % 360</param><param>$2</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="needle_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="needle"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="needle"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="bead_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="bead"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="bead"/></fire>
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
