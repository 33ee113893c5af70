<?xml version="1.0"?>
<!-- A wavering column that rises from the floor and drifts with the scroll. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">232</direction><speed>1.3</speed><bullet/></fire>
    <repeat><times>1 + 1.6 * $rank</times><action>
      <repeat><times>3 + 3 * $rank</times><action>
        <wait>8 - 3 * $rank</wait>
        <fire><direction type="sequence">5</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <repeat><times>3 + 3 * $rank</times><action>
        <wait>8 - 3 * $rank</wait>
        <fire><direction type="sequence">-5</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
    </action></repeat>
  </action>
</bulletml>
