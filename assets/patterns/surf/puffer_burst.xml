<?xml version="1.0"?>
<!-- Its spines, as it bursts: one slow ring. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">180 / (12 + 20 * $rank)</direction><speed>0.9 + 0.4 * $rank</speed><bullet/></fire>
    <repeat><times>11 + 20 * $rank</times><action>
      <fire><direction type="sequence">360 / (12 + 20 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
