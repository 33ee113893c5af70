<?xml version="1.0"?>
<!-- Bubbles hang along the punch, and collapse into slow sprays above and below its lane. -->
<bulletml>
  <action label="top">
    <repeat><times>4 + 3 * $rank</times><action>
      <wait>2</wait>
      <fire><direction type="absolute">180</direction><speed>0.01</speed><bulletRef label="big_void"/></fire>
    </action></repeat>
  </action>
  <bullet label="big_void"><action>
    <wait>64</wait>
    <actionRef label="spray"><param>90</param></actionRef>
    <actionRef label="spray"><param>270</param></actionRef>
    <vanish/>
  </action></bullet>
  <action label="spray">
    <fire><direction type="absolute">$1 - 60</direction><speed>0.7 + 0.4 * $rank</speed><bullet label="bead"/></fire>
    <repeat><times>1 + 9 * $rank</times><action>
      <fire><direction type="sequence">120 / (1 + 9 * $rank)</direction><speed type="sequence">0</speed><bullet label="bead"/></fire>
    </action></repeat>
  </action>
</bulletml>
