<?xml version="1.0"?>
<!-- A pair of wings, one to each side of the ship, and a body between them. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.7 + 0.6 * $rank</speed><bullet label="dart"/></fire>
    <actionRef label="wing"><param>1</param></actionRef>
    <actionRef label="wing"><param>-1</param></actionRef>
  </action>

  <!-- $1 is the side. -->
  <action label="wing">
    <fire><direction type="aim">9 * $1</direction><speed>1.3 + 0.5 * $rank</speed><bullet/></fire>
    <repeat><times>1 + 4 * $rank</times><action>
      <fire><direction type="sequence">4 * $1</direction><speed type="sequence">0.09</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
