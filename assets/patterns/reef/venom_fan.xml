<?xml version="1.0"?>
<!-- The lionfish spreads its fins: long spokes all round, each set between the spokes of the last. -->
<bulletml>
  <action label="top">
    <actionRef label="spread"><param>0</param></actionRef>
  </action>

  <!-- $1 is the direction of the first spoke. -->
  <action label="spread">
    <actionRef label="circle"><param>16 + 20 * $rank</param><param>$1</param><param>1.7 + 0.6 * $rank</param></actionRef>
    <repeat><times>2 + 4 * $rank</times><action>
      <wait>4</wait>
      <actionRef label="circle"><param>16 + 20 * $rank</param><param>$1</param><param>1.7 + 0.6 * $rank</param></actionRef>
    </action></repeat>
    <wait>16</wait>
    <actionRef label="spore_circle">
      <param>16 + 20 * $rank</param><param>$1 + 180 / (16 + 20 * $rank)</param><param>1 + 0.4 * $rank</param>
    </actionRef>
    <wait>56 - 26 * $rank</wait>
    <wait>36 - 144 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="spread"><param>($1 + 187) % 360</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="spore_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="spore"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="spore"/></fire>
    </action></repeat>
  </action>
</bulletml>
