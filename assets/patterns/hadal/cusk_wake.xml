<?xml version="1.0"?>
<!-- A wake that peels slowly off both flanks of a passing eel. -->
<bulletml>
  <action label="top">
    <repeat><times>4 + 8 * $rank</times><action>
      <fire><direction type="absolute">75</direction><speed>0.7 + 0.3 * $rank</speed><bullet/></fire>
      <fire><direction type="absolute">285</direction><speed type="sequence">0</speed><bullet/></fire>
      <wait>22 - 12 * $rank</wait>
    </action></repeat>
  </action>
</bulletml>
