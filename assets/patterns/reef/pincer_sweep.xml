<?xml version="1.0"?>
<!-- A blade of shots that closes from wide of the claw to across the middle. Mirrored, the two claws cut like
     scissors. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">235</direction><speed>1.3 + 0.3 * $rank</speed><bullet/></fire>
    <repeat><times>9 + 14 * $rank</times><action>
      <wait>5 - 3 * $rank</wait>
      <fire>
        <direction type="sequence">-95 / (9 + 14 * $rank)</direction>
        <speed type="sequence">0.7 / (9 + 14 * $rank)</speed>
        <bullet/>
      </fire>
    </action></repeat>
  </action>
</bulletml>
