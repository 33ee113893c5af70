<?xml version="1.0"?>
<!-- A loose urchin sheds two small circles, the second in the gaps of the first. -->
<bulletml>
  <action label="top">
    <actionRef label="circle"><param>5 + 8 * $rank</param><param>0</param><param>1.2 + 0.4 * $rank</param></actionRef>
    <wait>14</wait>
    <actionRef label="circle">
      <param>5 + 8 * $rank</param><param>180 / (5 + 8 * $rank)</param><param>1 + 0.4 * $rank</param>
    </actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
