<?xml version="1.0"?>
<!-- A dotted line straight ahead, which draws the shape of any current it meets. -->
<bulletml>
  <action label="top">
    <repeat><times>4 + 10 * $rank</times><action>
      <fire><direction type="absolute">180</direction><speed>1.9 + 0.4 * $rank</speed><bullet/></fire>
      <wait>7 - 2 * $rank</wait>
    </action></repeat>
  </action>
</bulletml>
