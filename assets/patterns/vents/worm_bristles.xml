<?xml version="1.0"?>
<!-- Bristles shed to both sides, which leave a herringbone behind the worm. -->
<bulletml>
  <action label="top">
    <repeat><times>3 + 7 * $rank</times><action>
      <fire><direction type="absolute">125</direction><speed>0.9 + 0.4 * $rank</speed><bullet/></fire>
      <fire><direction type="absolute">235</direction><speed type="sequence">0</speed><bullet/></fire>
      <wait>22 - 12 * $rank</wait>
    </action></repeat>
  </action>
</bulletml>
