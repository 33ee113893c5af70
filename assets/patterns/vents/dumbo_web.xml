<?xml version="1.0"?>
<!-- A parasol that snaps open, hangs, and drifts on; its handle points at the ship. -->
<bulletml>
  <action label="top">
    <repeat><times>1 + 1.6 * $rank</times><action>
      <actionRef label="fan">
        <param>7 + 10 * $rank</param><param>19 - 9 * $rank</param><param>180</param><param>2.6</param>
      </actionRef>
      <wait>9</wait>
    </action></repeat>
    <wait>20</wait>
    <fire><direction type="aim">0</direction><speed>1.5</speed><bullet label="orb"/></fire>
    <repeat><times>1 + 3 * $rank</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">0.25</speed><bullet label="orb"/></fire>
    </action></repeat>
  </action>
  <!-- $1 shots, $2 degrees apart, about direction $3, at speed $4. -->
  <action label="fan">
    <fire>
      <direction type="absolute">$3 - $2 * ($1 - $1 % 1 - 1) / 2</direction><speed>$4</speed>
      <bulletRef label="rib"/>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$2</direction><speed>$4</speed><bulletRef label="rib"/></fire>
    </action></repeat>
  </action>
  <bullet label="rib"><action>
    <changeSpeed><speed>0.2</speed><term>28</term></changeSpeed>
    <wait>40</wait>
    <changeSpeed><speed>1.2 + 0.5 * $rank</speed><term>20</term></changeSpeed>
  </action></bullet>
</bulletml>
