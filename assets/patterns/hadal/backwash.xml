<?xml version="1.0"?>
<!-- Floats are cast past the ship and hang at the far edge, as a warning. Then each is drawn back as a string of
     darts. -->
<bulletml>
  <action label="top">
    <actionRef label="cast"><param>0</param></actionRef>
    <actionRef label="cast"><param>3.5</param></actionRef>
  </action>
  <action label="cast">
    <actionRef label="fan">
      <param>4 + 3.4 * $rank</param><param>12 - 5 * $rank</param><param>178 + $1</param><param>3.2</param>
    </actionRef>
    <wait>130 - 40 * $rank</wait>
  </action>
  <!-- $1 shots, $2 degrees apart, about direction $3, at speed $4. -->
  <action label="fan">
    <fire>
      <direction type="absolute">$3 - $2 * ($1 - $1 % 1 - 1) / 2</direction><speed>$4</speed>
      <bulletRef label="ring_float"/>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$2</direction><speed>$4</speed><bulletRef label="ring_float"/></fire>
    </action></repeat>
  </action>
  <bullet label="ring_float"><action>
    <wait>82</wait>
    <changeSpeed><speed>0</speed><term>30</term></changeSpeed>
    <wait>70</wait>
    <repeat><times>3 + 5 * $rank</times><action>
      <fire><direction type="absolute">0</direction><speed>1 + 0.3 * $rank</speed><bullet label="dart"/></fire>
      <wait>8</wait>
    </action></repeat>
    <vanish/>
  </action></bullet>
</bulletml>
