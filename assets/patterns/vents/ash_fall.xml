<?xml version="1.0"?>
<!-- An ember runs out along the roof, and lets down slanting strings of ash behind it. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="absolute">180</direction><speed>2.4</speed>
      <bulletRef label="orb_ember"><param>$rand</param></bulletRef>
    </fire>
  </action>
  <bullet label="orb_ember"><action>
    <wait>4 + 16 * $1</wait>
    <repeat><times>5 + 5 * $rank</times><action>
      <fire><direction type="absolute">100</direction><speed>0.8</speed><bullet label="pellet"/></fire>
      <repeat><times>2 + 3.4 * $rank</times><action>
        <fire><direction type="sequence">0</direction><speed type="sequence">0.06</speed><bullet label="pellet"/></fire>
      </action></repeat>
      <wait>36 - 18 * $rank</wait>
    </action></repeat>
  </action></bullet>
</bulletml>
