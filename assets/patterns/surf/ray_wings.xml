<?xml version="1.0"?>
<!-- Two wings that beat outward from the line to the ship, and leave that line open. -->
<bulletml>
  <action label="top">
    <actionRef label="wing"><param>1</param></actionRef>
  </action>
  <action label="top_other">
    <actionRef label="wing"><param>-1</param></actionRef>
  </action>
  <action label="wing">
    <fire><direction type="aim">14 * $1</direction><speed>1.7 + 0.6 * $rank</speed><bullet/></fire>
    <repeat><times>6 + 8 * $rank</times><action>
      <wait>2</wait>
      <fire><direction type="sequence">70 * $1 / (6 + 8 * $rank)</direction><speed type="sequence">-0.05</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
