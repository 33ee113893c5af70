<?xml version="1.0"?>
<!-- A stare that follows the ship for a moment. -->
<bulletml>
  <action label="top">
    <repeat><times>4 + 5 * $rank</times><action>
      <fire><direction type="aim">0</direction><speed>2.5 + 0.8 * $rank</speed><bullet/></fire>
      <wait>6</wait>
    </action></repeat>
  </action>
</bulletml>
