<?xml version="1.0"?>
<!-- Large bubbles fly out, slow down and boil off into rings. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">-50</direction><speed>3</speed><bulletRef label="big_bubble"/></fire>
    <repeat><times>2 + 4 * $rank</times><action>
      <fire><direction type="sequence">100 / (2 + 4 * $rank)</direction><speed type="sequence">0</speed><bulletRef label="big_bubble"/></fire>
    </action></repeat>
  </action>
  <bullet label="big_bubble"><action>
    <changeSpeed><speed>0.3</speed><term>50</term></changeSpeed>
    <wait>55</wait>
    <fire><direction type="aim">0</direction><speed>1 + 0.5 * $rank</speed><bullet label="bead"/></fire>
    <repeat><times>6 + 21 * $rank</times><action>
      <fire><direction type="sequence">360 / (7 + 21 * $rank)</direction><speed type="sequence">0</speed><bullet label="bead"/></fire>
    </action></repeat>
    <vanish/>
  </action></bullet>
</bulletml>
