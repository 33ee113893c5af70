<?xml version="1.0"?>
<!-- A short aimed dash that stretches as it flies. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.6 + 0.6 * $rank</speed><bullet/></fire>
    <repeat><times>1 + 3.4 * $rank</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">0.18</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
