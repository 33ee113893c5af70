<?xml version="1.0"?>
<!-- A slow breath from the mouth: arcs in a brick bond. -->
<bulletml>
  <action label="top">
    <repeat><times>999</times><action>
      <actionRef label="arc">
        <param>11 + 16 * $rank</param><param>180</param><param>200</param><param>1.05 + 0.4 * $rank</param>
      </actionRef>
      <wait>34 - 18 * $rank</wait>
      <wait>22 - 88 * $rank</wait> <!-- a pause on Easy only -->
      <actionRef label="arc">
        <param>10 + 16 * $rank</param><param>180</param><param>200 - 200 / (10 + 16 * $rank - 16 * $rank % 1)</param><param>1.05 + 0.4 * $rank</param>
      </actionRef>
      <wait>34 - 18 * $rank</wait>
      <wait>22 - 88 * $rank</wait> <!-- a pause on Easy only -->
    </action></repeat>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="arc">
    <fire><direction type="absolute">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
