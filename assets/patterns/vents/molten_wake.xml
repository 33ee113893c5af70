<?xml version="1.0"?>
<!-- Rosettes that ooze from a joint of the body, hang where it was, and then flow outward. -->
<bulletml>
  <action label="top">
    <!-- Puts the joints out of step, so that one frame seldom has more than one to fire. -->
    <wait>8 * $rand</wait>
    <actionRef label="ring">
      <param>14 + 30 * $rank</param><param>360 * $rand</param><param>0.9</param>
    </actionRef>
    <wait>97 - 45 * $rank</wait>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bulletRef label="drop"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed>
        <bulletRef label="drop"/>
      </fire>
    </action></repeat>
  </action>
  <bullet label="drop"><action>
    <changeSpeed><speed>0.1</speed><term>22</term></changeSpeed>
    <wait>26</wait>
    <changeSpeed><speed>1.15 + 0.3 * $rank</speed><term>12</term></changeSpeed>
  </action></bullet>
</bulletml>
