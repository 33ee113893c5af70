<?xml version="1.0"?>
<!-- Slow and unaimed: something to graze, and to save a flare for. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">180 - 14</direction><speed>1.1 + 0.5 * $rank</speed><bullet/></fire>
    <fire><direction type="sequence">28</direction><speed type="sequence">0</speed><bullet/></fire>
  </action>
</bulletml>
