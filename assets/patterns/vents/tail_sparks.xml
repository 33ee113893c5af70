<?xml version="1.0"?>
<!-- A cross of sparks struck off the tail. -->
<bulletml>
  <action label="top">
    <repeat><times>2 + 3 * $rank</times><action>
      <actionRef label="ring"><param>4</param><param>0</param><param>1.5 + 0.4 * $rank</param></actionRef>
      <wait>5</wait>
    </action></repeat>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
