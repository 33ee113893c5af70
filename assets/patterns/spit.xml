<?xml version="1.0"?>
<!-- An aimed fan whose middle shot finds the ship, with a faster second fan at high rank. -->
<bulletml>
  <action label="top">
    <repeat><times>1 + 1.6 * $rank</times><action>
      <fire><direction type="aim">-18</direction><speed>1.5 + $rank</speed><bullet/></fire>
      <repeat><times>2</times><action>
        <fire><direction type="sequence">18</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <wait>9</wait>
    </action></repeat>
  </action>
</bulletml>
