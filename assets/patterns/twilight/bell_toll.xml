<?xml version="1.0"?>
<!-- A budded bell rings once. -->
<bulletml>
  <action label="top">
    <actionRef label="aimed_circle">
      <param>6 + 10 * $rank</param><param>0</param><param>1.4 + 0.5 * $rank</param>
    </actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="aimed_circle">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
