<?xml version="1.0"?>
<!-- A short aimed dash that stretches as it flies. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.4 + 0.7 * $rank</speed><bullet/></fire>
    <repeat><times>1 + 2.4 * $rank</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">0.15</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
