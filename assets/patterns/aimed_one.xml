<?xml version="1.0"?>
<!-- One shot at the ship; a short line of them at high rank. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.6 + $rank</speed><bullet/></fire>
    <repeat><times>1 + 2 * $rank</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">0.15</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
