<?xml version="1.0"?>
<!-- One swaying frond that reaches across the lane. Pass between fronds, or cut them off at the root. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">165</direction><speed>1.3 + 0.3 * $rank</speed><bullet/></fire>
    <repeat><times>1 + 1.6 * $rank</times><action>
      <repeat><times>3</times><action>
        <wait>5</wait>
        <fire><direction type="sequence">5</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <repeat><times>2 + 2 * $rank</times><action>
        <wait>5</wait>
        <fire><direction type="sequence">-6</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
    </action></repeat>
  </action>
</bulletml>
