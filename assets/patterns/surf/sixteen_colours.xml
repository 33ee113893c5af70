<?xml version="1.0"?>
<!-- A spiral whose six arms each keep a colour. With its mirror image it weaves a lattice. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>1.2 + 0.5 * $rank</speed><bullet/></fire>
    <repeat><times>40</times><action>
      <actionRef label="three_arms"><param>67</param></actionRef>
      <actionRef label="three_arms"><param>60</param></actionRef>
      <wait>22 - 16 * $rank</wait>
    </action></repeat>
  </action>
  <action label="three_arms">
    <fire><direction type="sequence">$1</direction><speed type="sequence">0</speed><bullet label="dart"/></fire>
    <fire><direction type="sequence">60</direction><speed type="sequence">0</speed><bullet label="star"/></fire>
    <fire><direction type="sequence">60</direction><speed type="sequence">0</speed><bullet/></fire>
  </action>
</bulletml>
