<?xml version="1.0"?>
<!-- Large bubbles drop to the sand and spread along it. Each boils off as a column, with gaps to cross by. -->
<bulletml>
  <action label="top">
    <actionRef label="vent"><param>0.7</param></actionRef>
    <actionRef label="vent"><param>2.4</param></actionRef>
    <actionRef label="vent"><param>4.1</param></actionRef>
    <actionRef label="vent"><param>5.8</param></actionRef>
  </action>
  <action label="vent">
    <fire><direction type="absolute">90</direction><speed>3</speed>
      <bulletRef label="big_vent"><param>$1 + 1.3 * $rand</param></bulletRef>
    </fire>
    <wait>3</wait>
  </action>
  <bullet label="big_vent"><action>
    <wait>17</wait>
    <changeDirection><direction type="absolute">180</direction><term>1</term></changeDirection>
    <changeSpeed><speed>$1 * 0.8</speed><term>1</term></changeSpeed>
    <wait>50</wait>
    <changeSpeed><speed>0.01</speed><term>4</term></changeSpeed>
    <wait>10</wait>
    <repeat><times>3 + 2 * $rank</times><action>
      <repeat><times>4 + 4 * $rank</times><action>
        <fire><direction type="absolute">270</direction><speed>1.5 + 0.6 * $rank</speed><bullet label="bead"/></fire>
        <wait>6 - 2 * $rank</wait>
      </action></repeat>
      <wait>28 - 10 * $rank</wait>
    </action></repeat>
    <vanish/>
  </action></bullet>
</bulletml>
