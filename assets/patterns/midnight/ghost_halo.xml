<?xml version="1.0"?>
<!-- A slow halo behind the wisps. -->
<bulletml>
  <action label="top">
    <actionRef label="circle">
      <param>18 + 40 * $rank</param><param>360 * $rand</param><param>0.95 + 0.3 * $rank</param>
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
