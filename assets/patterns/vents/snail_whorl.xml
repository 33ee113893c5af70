<?xml version="1.0"?>
<!-- The whorl of a shell: curved arms, each wound one step on from the last. -->
<bulletml>
  <action label="top">
    <repeat><times>14 + 14 * $rank</times><action>
      <actionRef label="ring">
        <param>5 + 5 * $rank</param><param>360 / (5 + 5 * $rank - 5 * $rank % 1) + 6</param><param>1.25 + 0.3 * $rank</param>
      </actionRef>
      <wait>8 - 4 * $rank</wait>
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
