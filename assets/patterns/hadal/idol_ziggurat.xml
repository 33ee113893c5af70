<?xml version="1.0"?>
<!-- Two masons run up and down from the idol and lay a stepped wall, with a doorway after every few stones. -->
<bulletml>
  <action label="top">
    <actionRef label="wall"><param>1</param></actionRef>
    <actionRef label="wall"><param>9</param></actionRef>
    <actionRef label="wall"><param>5</param></actionRef>
    <actionRef label="wall"><param>13</param></actionRef>
  </action>
  <action label="wall">
    <fire>
      <direction type="absolute">90</direction><speed>2</speed>
      <bulletRef label="orb_mason"><param>$1</param></bulletRef>
    </fire>
    <fire>
      <direction type="absolute">270</direction><speed>2</speed>
      <bulletRef label="orb_mason"><param>$1</param></bulletRef>
    </fire>
    <wait>84 - 36 * $rank</wait>
  </action>
  <bullet label="orb_mason"><action>
    <wait>$1</wait>
    <repeat><times>5</times><action>
      <repeat><times>3 + 3.4 * $rank</times><action>
        <fire><direction type="absolute">180</direction><speed>1.1</speed><bullet label="bead"/></fire>
        <repeat><times>1 + 1.6 * $rank</times><action>
          <fire><direction type="absolute">180</direction><speed type="sequence">0.05</speed><bullet label="bead"/></fire>
        </action></repeat>
        <wait>5 - 2 * $rank</wait>
      </action></repeat>
      <wait>17 - 6 * $rank</wait>
    </action></repeat>
  </action></bullet>
</bulletml>
