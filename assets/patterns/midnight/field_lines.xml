<?xml version="1.0"?>
<!-- Lines of force: pairs of circles that bow apart, like the field round a magnet. -->
<bulletml>
  <action label="top">
    <actionRef label="pulse"><param>0</param></actionRef>
  </action>

  <action label="pulse">
    <repeat><times>2 + 2 * $rank</times><action>
      <actionRef label="pellet_bowed_circle">
        <param>9 + 10 * $rank</param><param>$1</param><param>1.3</param><param>40</param>
      </actionRef>
      <actionRef label="pellet_bowed_circle">
        <param>9 + 10 * $rank</param><param>$1</param><param>1.3</param><param>-40</param>
      </actionRef>
      <wait>7</wait>
    </action></repeat>
    <wait>40 - 20 * $rank</wait>
    <wait>34 - 136 * $rank</wait> <!-- a pause on Easy only -->
    <actionRef label="pulse"><param>($1 + 13) % 360</param></actionRef>
  </action>

  <!-- $1 is the turn. -->
  <bullet label="pellet_bowed"><action>
    <changeDirection><direction type="relative">$1</direction><term>48</term></changeDirection>
  </action></bullet>

  <!-- $1 shots all round, from direction $2, at speed $3. The rest go to the bullet. -->
  <action label="pellet_bowed_circle">
    <fire>
      <direction type="absolute">$2</direction>
      <speed>$3</speed>
      <bulletRef label="pellet_bowed"><param>$4</param></bulletRef>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">360 / ($1 - $1 % 1)</direction>
        <speed>$3</speed>
        <bulletRef label="pellet_bowed"><param>$4</param></bulletRef>
      </fire>
    </action></repeat>
  </action>
</bulletml>
