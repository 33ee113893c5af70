<?xml version="1.0"?>
<!-- Straight rays, a notch further round each time, like the spokes of a calendar stone. -->
<bulletml>
  <action label="top">
    <actionRef label="rays"><param>0</param></actionRef>
  </action>
  <action label="rays">
    <repeat><times>4 + 3.4 * $rank</times><action>
      <actionRef label="ring"><param>12 + 20 * $rank</param><param>$1</param><param>1.15</param></actionRef>
      <wait>7</wait>
    </action></repeat>
    <wait>28 - 16 * $rank</wait>
    <actionRef label="rays"><param>($1 + 137.5 / (12 + 20 * $rank)) % 360</param></actionRef>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
