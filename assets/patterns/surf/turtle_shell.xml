<?xml version="1.0"?>
<!-- Nested fixed arcs, like the plates of a shell. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>1.2 + 0.4 * $rank</speed><bullet/></fire>
    <repeat><times>1.5 + 3 * $rank</times><action>
      <fire><direction type="absolute">110 + 10 * $rand</direction><speed type="sequence">0.18</speed><bullet/></fire>
      <repeat><times>5 + 11 * $rank</times><action>
        <fire><direction type="sequence">135 / (5 + 11 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <wait>14</wait>
    </action></repeat>
  </action>
</bulletml>
