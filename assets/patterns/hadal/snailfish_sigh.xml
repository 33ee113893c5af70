<?xml version="1.0"?>
<!-- Bubbles left hanging in the water, which then each find the ship. -->
<bulletml>
  <action label="top">
    <repeat><times>1 + 3.4 * $rank</times><action>
      <fire><direction type="absolute">0</direction><speed>0.5</speed><bulletRef label="bubble"/></fire>
      <wait>10</wait>
    </action></repeat>
  </action>
  <bullet label="bubble"><action>
    <wait>36</wait>
    <changeDirection><direction type="aim">0</direction><term>1</term></changeDirection>
    <changeSpeed><speed>1.7 + 0.7 * $rank</speed><term>24</term></changeSpeed>
  </action></bullet>
</bulletml>
