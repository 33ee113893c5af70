<?xml version="1.0"?>
<!-- A slow spiral that fills the water behind the bubbles. -->
<bulletml>
  <action label="top">
    <actionRef label="arm"><param>0</param></actionRef>
  </action>

  <action label="arm">
    <actionRef label="circle"><param>3 + 4 * $rank</param><param>$1</param><param>1.2 + 0.4 * $rank</param></actionRef>
    <wait>12 - 5 * $rank</wait>
    <actionRef label="arm"><param>($1 + 11) % 360</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
