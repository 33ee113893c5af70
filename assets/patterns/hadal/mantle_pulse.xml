<?xml version="1.0"?>
<!-- A plain slow ring, which keeps the water moving when the arms are gone. -->
<bulletml>
  <action label="top">
    <actionRef label="ring">
      <param>24 + 40 * $rank</param><param>360 * $rand</param><param>1.05</param>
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
