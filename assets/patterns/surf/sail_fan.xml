<?xml version="1.0"?>
<!-- The rays of a sail: a wide fan, twice or more, each wider of the ship than the last. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>1.1 + 0.4 * $rank</speed><bullet/></fire>
    <repeat><times>2 + 2 * $rank</times><action>
      <fire><direction type="aim">-45</direction><speed type="sequence">0.2</speed><bullet/></fire>
      <repeat><times>5 + 6.7 * $rank</times><action>
        <fire><direction type="sequence">90 / (5 + 6.7 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <wait>6</wait>
    </action></repeat>
  </action>
</bulletml>
