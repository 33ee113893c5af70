<?xml version="1.0"?>
<!-- The spiral of the shell: two turns that grow faster as they unwind, with a chamber wall at each step. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>0.8 + 0.3 * $rank</speed><bullet/></fire>
    <repeat><times>24 + 60 * $rank</times><action>
      <fire>
        <direction type="sequence">720 / (24 + 60 * $rank)</direction>
        <speed type="sequence">0.9 / (24 + 60 * $rank) + 0.12</speed>
        <bullet/>
      </fire>
      <fire><direction type="sequence">0</direction><speed type="sequence">-0.12</speed><bullet label="pellet"/></fire>
      <wait>2 - $rank</wait>
    </action></repeat>
  </action>
</bulletml>
