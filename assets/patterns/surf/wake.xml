<?xml version="1.0"?>
<!-- Pairs of slow bullets peel off to either side of a charge. -->
<bulletml>
  <action label="top">
    <repeat><times>4 + 8 * $rank</times><action>
      <wait>10 - 5 * $rank</wait>
      <fire><direction type="absolute">105</direction><speed>0.9</speed><bullet/></fire>
      <fire><direction type="absolute">255</direction><speed>0.9</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
