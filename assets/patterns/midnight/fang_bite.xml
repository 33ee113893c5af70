<?xml version="1.0"?>
<!-- Two rows of fangs that open wide and snap shut where the ship was. -->
<bulletml>
  <action label="top">
    <actionRef label="row"><param>1</param></actionRef>
    <actionRef label="row"><param>-1</param></actionRef>
  </action>

  <!-- $1 is the side. -->
  <action label="row">
    <actionRef label="aimed_dart_fang_line">
      <param>2 + 3 * $rank</param><param>34 * $1</param><param>1.5 + 0.4 * $rank</param><param>0.2</param><param>$1</param>
    </actionRef>
  </action>

  <bullet label="dart_fang"><action>
    <wait>34</wait>
    <changeDirection><direction type="relative">-48 * $1</direction><term>16</term></changeDirection>
  </action></bullet>

  <!-- $1 shots in direction $2, from speed $3, each $4 faster. The rest go to the bullet. -->
  <action label="aimed_dart_fang_line">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bulletRef label="dart_fang"><param>$5</param></bulletRef></fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">0</direction>
        <speed type="sequence">$4</speed>
        <bulletRef label="dart_fang"><param>$5</param></bulletRef>
      </fire>
    </action></repeat>
  </action>
</bulletml>
