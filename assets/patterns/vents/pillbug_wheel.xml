<?xml version="1.0"?>
<!-- Spokes flung from the rolling shell. -->
<bulletml>
  <action label="top">
    <repeat><times>24 + 20 * $rank</times><action>
      <actionRef label="ring">
        <param>4 + 7 * $rank</param><param>360 / (4 + 7 * $rank - 7 * $rank % 1) - 4</param><param>1.15 + 0.3 * $rank</param>
      </actionRef>
      <wait>7 - 3 * $rank</wait>
    </action></repeat>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="sequence">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
