<?xml version="1.0"?>
<!-- A string of bubbles along a dive, which drifts left. -->
<bulletml>
  <action label="top">
    <repeat><times>4 + 6 * $rank</times><action>
      <fire><direction type="absolute">180</direction><speed>0.9 + 0.5 * $rank</speed><bullet/></fire>
      <wait>9 - 5 * $rank</wait>
    </action></repeat>
  </action>
</bulletml>
