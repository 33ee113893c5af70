<?xml version="1.0"?>
<!-- Each bell of the chain flashes in turn, so that their circles nest off-centre. -->
<bulletml>
  <action label="top">
    <actionRef label="circle"><param>14 + 24 * $rank</param><param>180</param><param>1.5 + 0.5 * $rank</param></actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
