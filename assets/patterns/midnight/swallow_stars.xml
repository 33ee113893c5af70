<?xml version="1.0"?>
<!-- The last gulp: stars are thrown far out, fall back through the mouth and stream out beyond it, twisted. -->
<bulletml>
  <action label="top">
    <actionRef label="gulp"><param>0</param><param>1</param></actionRef>
  </action>

  <!-- $2 is the way that they twist. -->
  <action label="gulp">
    <repeat><times>2 + 1.6 * $rank</times><action>
      <actionRef label="star_swallowed_circle">
        <param>14 + 18 * $rank</param><param>$1</param><param>3</param><param>$2</param>
      </actionRef>
      <wait>7</wait>
    </action></repeat>
    <wait>96 - 16 * $rank</wait>
    <wait>44 - 176 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="gulp"><param>($1 + 7) % 360</param><param>-$2</param></actionRef>
  </action>

  <bullet label="star_swallowed"><action>
    <changeSpeed><speed>-1.3 - 0.4 * $rank</speed><term>100</term></changeSpeed>
    <wait>70</wait>
    <changeDirection><direction type="relative">24 * $1</direction><term>30</term></changeDirection>
  </action></bullet>

  <!-- $1 shots all round, from direction $2, at speed $3. The rest go to the bullet. -->
  <action label="star_swallowed_circle">
    <fire>
      <direction type="absolute">$2</direction>
      <speed>$3</speed>
      <bulletRef label="star_swallowed"><param>$4</param></bulletRef>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">360 / ($1 - $1 % 1)</direction>
        <speed>$3</speed>
        <bulletRef label="star_swallowed"><param>$4</param></bulletRef>
      </fire>
    </action></repeat>
  </action>
</bulletml>
