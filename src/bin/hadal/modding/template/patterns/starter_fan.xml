<?xml version="1.0"?>
<!-- Three bullets in a fan, the middle one aimed at the ship. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">-15</direction><speed>1 + $rank</speed><bullet/></fire>
    <repeat><times>2</times><action>
      <fire><direction type="sequence">15</direction><speed>1 + $rank</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
