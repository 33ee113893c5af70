<?xml version="1.0"?>
<!-- The colony makes its own current: plumes thrown out above and below are dragged back across the middle. -->
<bulletml>
  <action label="top">
    <actionRef label="plume"><param>0</param><param>13</param></actionRef>
  </action>

  <!-- $1 sways the plumes like a pendulum, and $2 is its rate. -->
  <action label="plume">
    <repeat><times>2 + 2 * $rank</times><action>
      <actionRef label="scale_dragged_arc">
        <param>3 + 4 * $rank</param><param>226 + $1</param><param>44</param><param>1.5 + 0.3 * $rank</param><param>1</param>
      </actionRef>
      <actionRef label="dart_dragged_arc">
        <param>3 + 4 * $rank</param><param>134 + $1</param><param>44</param><param>1.5 + 0.3 * $rank</param><param>-1</param>
      </actionRef>
      <wait>5</wait>
    </action></repeat>
    <wait>23 - 10 * $rank</wait>
    <wait>24 - 96 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="plume"><param>$1 + 0.7 * $2</param><param>$2 - 0.7 * ($1 + 0.7 * $2)</param></actionRef>
  </action>

  <!-- $1 is the way that it is dragged. -->
  <bullet label="scale_dragged"><action>
    <wait>10</wait>
    <changeDirection><direction type="relative">-62 * $1</direction><term>80</term></changeDirection>
  </action></bullet>

  <bullet label="dart_dragged"><action>
    <wait>10</wait>
    <changeDirection><direction type="relative">-62 * $1</direction><term>80</term></changeDirection>
  </action></bullet>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. The rest go to the bullet. -->
  <action label="scale_dragged_arc">
    <fire>
      <direction type="absolute">$2 - $3 / 2</direction>
      <speed>$4</speed>
      <bulletRef label="scale_dragged"><param>$5</param></bulletRef>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction>
        <speed>$4</speed>
        <bulletRef label="scale_dragged"><param>$5</param></bulletRef>
      </fire>
    </action></repeat>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. The rest go to the bullet. -->
  <action label="dart_dragged_arc">
    <fire>
      <direction type="absolute">$2 - $3 / 2</direction>
      <speed>$4</speed>
      <bulletRef label="dart_dragged"><param>$5</param></bulletRef>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction>
        <speed>$4</speed>
        <bulletRef label="dart_dragged"><param>$5</param></bulletRef>
      </fire>
    </action></repeat>
  </action>
</bulletml>
