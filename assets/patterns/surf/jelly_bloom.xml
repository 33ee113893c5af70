<?xml version="1.0"?>
<!-- Veil after veil, slow and in step, so that the lanes between them stay open. -->
<bulletml>
  <action label="top">
    <repeat><times>7.5 + 9 * $rank</times><action>
      <fire><direction type="absolute">180 - 27</direction><speed>1.15 + 0.4 * $rank</speed><bullet/></fire>
      <repeat><times>2.7 + 4.5 * $rank</times><action>
        <fire><direction type="sequence">54 / (2.7 + 4.5 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <wait>18 - 6 * $rank</wait>
    </action></repeat>
  </action>
</bulletml>
