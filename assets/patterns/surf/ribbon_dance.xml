<?xml version="1.0"?>
<!-- A star that turns as the head circles, drawing ribbons. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">360 * $rand</direction><speed>1.2 + 0.5 * $rank</speed><bullet/></fire>
    <repeat><times>14</times><action>
      <repeat><times>3 + 4 * $rank</times><action>
        <fire><direction type="sequence">360 / (3 + 4 * $rank)</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <fire><direction type="sequence">5</direction><speed type="sequence">0</speed><bullet/></fire>
      <wait>10 - 5 * $rank</wait>
    </action></repeat>
  </action>
</bulletml>
