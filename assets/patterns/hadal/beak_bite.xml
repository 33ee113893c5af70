<?xml version="1.0"?>
<!-- The two halves of a beak, which close on where the ship was. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.9 + 0.6 * $rank</speed><bullet label="big"/></fire>
    <repeat><times>3 + 5 * $rank</times><action>
      <fire>
        <direction type="aim">42</direction><speed>2 + 0.6 * $rank</speed>
        <bulletRef label="jaw"><param>-1</param></bulletRef>
      </fire>
      <fire>
        <direction type="aim">-42</direction><speed type="sequence">0</speed>
        <bulletRef label="jaw"><param>1</param></bulletRef>
      </fire>
      <wait>5</wait>
    </action></repeat>
  </action>
  <bullet label="jaw"><action>
    <changeDirection><direction type="relative">68 * $1</direction><term>64</term></changeDirection>
  </action></bullet>
</bulletml>
