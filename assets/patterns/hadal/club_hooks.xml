<?xml version="1.0"?>
<!-- A ring of hooks flung from the club of a tentacle. -->
<bulletml>
  <action label="top">
    <actionRef label="ring">
      <param>12 + 20 * $rank</param><param>0</param><param>1.3 + 0.4 * $rank</param>
    </actionRef>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
