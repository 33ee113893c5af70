<?xml version="1.0"?>
<!-- An aimed arrowhead, whose barbs grow with rank. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>2 + 0.7 * $rank</speed><bullet/></fire>
    <actionRef label="barb"><param>1</param></actionRef>
    <actionRef label="barb"><param>-1</param></actionRef>
  </action>
  <action label="barb">
    <fire><direction type="aim">3.5 * $1</direction><speed>1.87 + 0.7 * $rank</speed><bullet/></fire>
    <repeat><times>1 + 4 * $rank</times><action>
      <fire><direction type="sequence">3.5 * $1</direction><speed type="sequence">-0.13</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
