<?xml version="1.0"?>
<!-- The last breath of a broken chimney: two slow rings, one in the gaps of the other. -->
<bulletml>
  <action label="top">
    <actionRef label="ring"><param>10 + 20 * $rank</param><param>0</param><param>0.8</param></actionRef>
    <actionRef label="ring">
      <param>10 + 20 * $rank</param><param>180 / (10 + 20 * $rank)</param><param>1.05</param>
    </actionRef>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
