<?xml version="1.0"?>
<!-- A whip that cracks across the ship, its tip fastest. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">-16</direction><speed>1.5</speed><bullet/></fire>
    <repeat><times>4 + 6.7 * $rank</times><action>
      <wait>3</wait>
      <fire>
        <direction type="sequence">32 / (4 + 6.7 * $rank)</direction><speed type="sequence">(0.8 + 0.7 * $rank) / (4 + 6.7 * $rank)</speed>
        <bullet/>
      </fire>
    </action></repeat>
  </action>
</bulletml>
