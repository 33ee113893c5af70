<?xml version="1.0"?>
<!-- The punch: a shock front of stacked arcs with a spear down the middle. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1 + 0.3 * $rank</speed><bullet/></fire>
    <repeat><times>1.5 + 4 * $rank</times><action>
      <fire><direction type="aim">-80</direction><speed type="sequence">0.32</speed><bullet/></fire>
      <repeat><times>8 + 17 * $rank</times><action>
        <fire><direction type="sequence">160 / (8 + 17 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <wait>3</wait>
    </action></repeat>
  </action>
  <action label="top_spear">
    <fire><direction type="aim">0</direction><speed>2</speed><bullet label="orb"/></fire>
    <repeat><times>4</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">0.35</speed><bullet label="orb"/></fire>
    </action></repeat>
  </action>
</bulletml>
