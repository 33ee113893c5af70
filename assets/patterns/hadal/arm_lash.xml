<?xml version="1.0"?>
<!-- A string of beads let go from a swinging arm, so that it takes the curve of the swing. -->
<bulletml>
  <action label="top">
    <repeat><times>7 + 12 * $rank</times><action>
      <fire><direction type="absolute">172</direction><speed>1.3 + 0.4 * $rank</speed><bullet/></fire>
      <fire><direction type="absolute">222</direction><speed type="sequence">0</speed><bullet/></fire>
      <wait>8 - 4 * $rank</wait>
    </action></repeat>
  </action>
</bulletml>
