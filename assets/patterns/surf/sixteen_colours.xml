<?xml version="1.0"?>
<!-- A spiral. With its mirror image it weaves a lattice. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>1.2 + 0.5 * $rank</speed><bullet/></fire>
    <repeat><times>40</times><action>
      <repeat><times>5 + 4 * $rank</times><action>
        <fire><direction type="sequence">360 / (5 + 4 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <fire><direction type="sequence">7</direction><speed type="sequence">0</speed><bullet/></fire>
      <wait>14 - 6 * $rank</wait>
    </action></repeat>
  </action>
</bulletml>
