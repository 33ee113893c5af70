<?xml version="1.0"?>
<!-- Hexagons, like plates of shell, each turned from the last. The corners fly fastest, which keeps the sides
     straight. -->
<bulletml>
  <action label="top">
    <actionRef label="plate"><param>0</param></actionRef>
  </action>

  <!-- $1 is the direction of the middle of a side. -->
  <action label="plate">
    <repeat><times>1 + 1.6 * $rank</times><action>
      <actionRef label="six"><param>$1</param><param>-22.5</param></actionRef>
      <actionRef label="six"><param>$1</param><param>-15</param></actionRef>
      <actionRef label="six"><param>$1</param><param>-7.5</param></actionRef>
      <actionRef label="six"><param>$1</param><param>0</param></actionRef>
      <actionRef label="six"><param>$1</param><param>7.5</param></actionRef>
      <actionRef label="six"><param>$1</param><param>15</param></actionRef>
      <actionRef label="six"><param>$1</param><param>22.5</param></actionRef>
      <actionRef label="ring_circle">
        <param>6</param><param>$1 + 30</param><param>1.137 * (1.1 + 0.5 * $rank)</param>
      </actionRef>
      <wait>9</wait>
    </action></repeat>
    <wait>58 - 44 * $rank</wait>
    <wait>50 - 200 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="plate"><param>($1 + 17) % 360</param></actionRef>
  </action>

  <!-- One shot on each side, $2 degrees from its middle. -->
  <action label="six">
    <actionRef label="circle">
      <param>6</param><param>$1 + $2</param><param>(1 + $2 * $2 / 6566) * (1.1 + 0.5 * $rank)</param>
    </actionRef>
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
