<?xml version="1.0"?>
<!-- A slow fixed arc that drifts left. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">180 - 24 - 30 * $rank</direction><speed>0.8 + 0.4 * $rank</speed><bullet/></fire>
    <repeat><times>2 + 5 * $rank</times><action>
      <fire><direction type="sequence">(48 + 60 * $rank) / (2 + 5 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
