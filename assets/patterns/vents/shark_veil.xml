<?xml version="1.0"?>
<!-- Two veils that close across each other like shears. -->
<bulletml>
  <action label="top">
    <actionRef label="veil"><param>1</param></actionRef>
  </action>
  <action label="top_other">
    <actionRef label="veil"><param>-1</param></actionRef>
  </action>
  <action label="veil">
    <fire><direction type="absolute">180 + 55 * $1</direction><speed>1.4</speed><bullet/></fire>
    <repeat><times>10 + 20 * $rank</times><action>
      <wait>6 - 3 * $rank</wait>
      <fire>
        <direction type="sequence">-95 * $1 / (10 + 20 * $rank)</direction><speed type="sequence">0.8 / (10 + 20 * $rank)</speed>
        <bullet/>
      </fire>
    </action></repeat>
  </action>
</bulletml>
