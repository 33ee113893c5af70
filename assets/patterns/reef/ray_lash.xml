<?xml version="1.0"?>
<!-- The tail cracks like a whip: a curve of barbs that crosses the ship. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">-20</direction><speed>1.2 + 0.4 * $rank</speed><bullet/></fire>
    <repeat><times>4 + 7 * $rank</times><action>
      <wait>2</wait>
      <fire>
        <direction type="sequence">40 / (4 + 7 * $rank)</direction>
        <speed type="sequence">0.8 / (4 + 7 * $rank)</speed>
        <bullet/>
      </fire>
    </action></repeat>
  </action>
</bulletml>
