<?xml version="1.0"?>
<!-- The shark feels for the ship: a circle of sensors spreads and stops, and then each in turn strikes at it. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>2.4</speed><bulletRef label="ring_sensor"/></fire>
    <repeat><times>11 + 14 * $rank</times><action>
      <wait>2</wait>
      <fire>
        <direction type="sequence">360 / (12 + 14 * $rank)</direction>
        <speed>2.4</speed>
        <bulletRef label="ring_sensor"/>
      </fire>
    </action></repeat>
  </action>

  <bullet label="ring_sensor"><action>
    <changeSpeed><speed>0</speed><term>60</term></changeSpeed>
    <wait>76</wait>
    <actionRef label="aimed_needle_line">
      <param>2 + 1.6 * $rank</param><param>0</param><param>1.9 + 0.7 * $rank</param><param>0.2</param>
    </actionRef>
    <vanish/>
  </action></bullet>

  <!-- $1 shots in direction $2, from speed $3, each $4 faster. -->
  <action label="aimed_needle_line">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet label="needle"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">$4</speed><bullet label="needle"/></fire>
    </action></repeat>
  </action>
</bulletml>
