<?xml version="1.0"?>
<!-- A narrow jet of bubbles at the ship, timed to the snap of the claw. -->
<bulletml>
  <action label="top">
    <wait>12</wait>
    <fire><direction type="aim">0</direction><speed>1.2 + 0.4 * $rank</speed><bullet/></fire>
    <repeat><times>2 + 3.4 * $rank</times><action>
      <fire><direction type="aim">-9</direction><speed type="sequence">0.2</speed><bullet/></fire>
      <fire><direction type="aim">9</direction><speed type="sequence">0</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
