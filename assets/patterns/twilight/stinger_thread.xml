<?xml version="1.0"?>
<!-- A stinger pays out a barbed thread at the ship. -->
<bulletml>
  <action label="top">
    <actionRef label="aimed_line">
      <param>3 + 5 * $rank</param><param>0</param><param>1.3 + 0.4 * $rank</param><param>0.17</param>
    </actionRef>
  </action>

  <!-- $1 shots in direction $2, from speed $3, each $4 faster. -->
  <action label="aimed_line">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
