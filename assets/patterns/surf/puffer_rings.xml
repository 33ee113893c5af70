<?xml version="1.0"?>
<!-- Three rings, each turned half a gap from the last. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.1 + 0.6 * $rank</speed><bullet/></fire>
    <repeat><times>3</times><action>
      <repeat><times>8 + 24 * $rank</times><action>
        <fire><direction type="sequence">360 / (8 + 24 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <fire><direction type="sequence">180 / (8 + 24 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
      <wait>45</wait>
    </action></repeat>
  </action>
</bulletml>
