<?xml version="1.0"?>
<!-- Wisps wander out on curling paths, and leave trails of sparks that wait and then scatter. -->
<bulletml>
  <action label="top">
    <repeat><times>999</times><action>
      <actionRef label="flight"><param>360 * $rand</param><param>1</param></actionRef>
      <actionRef label="flight"><param>360 * $rand</param><param>-1</param></actionRef>
    </action></repeat>
  </action>

  <!-- $2 is the way that they curl. -->
  <action label="flight">
    <actionRef label="spore_wisp_circle">
      <param>5 + 5 * $rank</param><param>$1</param><param>2.1</param><param>$2</param>
    </actionRef>
    <wait>88 - 20 * $rank</wait>
    <wait>30 - 120 * $rank</wait> <!-- a pause on Easy only -->
  </action>

  <bullet label="spore_wisp"><action>
    <changeDirection><direction type="sequence">0.75 * $1</direction><term>130</term></changeDirection>
    <wait>14</wait>
    <repeat><times>10 + 6 * $rank</times><action>
      <fire><direction type="relative">100 * $1</direction><speed>0.1</speed><bulletRef label="bead_spark"/></fire>
      <wait>11 - 4 * $rank</wait>
    </action></repeat>
  </action></bullet>

  <bullet label="bead_spark"><action>
    <wait>26</wait>
    <changeSpeed><speed>1 + 0.4 * $rank</speed><term>10</term></changeSpeed>
  </action></bullet>

  <!-- $1 shots all round, from direction $2, at speed $3. The rest go to the bullet. -->
  <action label="spore_wisp_circle">
    <fire>
      <direction type="absolute">$2</direction>
      <speed>$3</speed>
      <bulletRef label="spore_wisp"><param>$4</param></bulletRef>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">360 / ($1 - $1 % 1)</direction>
        <speed>$3</speed>
        <bulletRef label="spore_wisp"><param>$4</param></bulletRef>
      </fire>
    </action></repeat>
  </action>
</bulletml>
