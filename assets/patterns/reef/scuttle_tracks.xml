<?xml version="1.0"?>
<!-- Footprints: short rows laid straight ahead as the crab runs, so that they slant across the water. -->
<bulletml>
  <action label="top">
    <repeat><times>999</times><action>
      <repeat><times>3 + 3 * $rank</times><action>
        <actionRef label="arc">
          <param>6 + 8 * $rank</param><param>180</param><param>130 + 30 * $rank</param><param>1.25 + 0.5 * $rank</param>
        </actionRef>
        <wait>6 - 2 * $rank</wait>
      </action></repeat>
      <wait>20 - 10 * $rank</wait>
      <wait>14 - 56 * $rank</wait> <!-- a pause on Easy only -->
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
