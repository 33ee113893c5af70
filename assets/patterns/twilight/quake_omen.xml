<?xml version="1.0"?>
<!-- Shock waves: a circle races out, stops dead, and shears, half to the left and half to the right. -->
<bulletml>
  <action label="top">
    <repeat><times>999</times><action>
      <actionRef label="wave"><param>360 * $rand</param><param>16 + 30 * $rank</param></actionRef>
      <wait>80 - 32 * $rank</wait>
      <wait>30 - 120 * $rank</wait> <!-- a pause on Easy only -->
    </action></repeat>
  </action>

  <action label="wave">
    <actionRef label="scale_shear_circle"><param>$2</param><param>$1</param><param>3</param><param>32</param></actionRef>
    <actionRef label="scale_shear_circle"><param>$2</param><param>$1</param><param>3</param><param>-32</param></actionRef>
    <wait>12</wait>
    <actionRef label="bead_circle">
      <param>10 + 34 * $rank</param><param>$1</param><param>0.95 + 0.4 * $rank</param>
    </actionRef>
  </action>

  <!-- $1 is the turn. -->
  <bullet label="scale_shear"><action>
    <changeSpeed><speed>0.05</speed><term>36</term></changeSpeed>
    <wait>40</wait>
    <changeDirection><direction type="relative">$1</direction><term>6</term></changeDirection>
    <wait>8</wait>
    <changeSpeed><speed>1.25 + 0.5 * $rank</speed><term>10</term></changeSpeed>
  </action></bullet>

  <!-- $1 shots all round, from direction $2, at speed $3. The rest go to the bullet. -->
  <action label="scale_shear_circle">
    <fire>
      <direction type="absolute">$2</direction>
      <speed>$3</speed>
      <bulletRef label="scale_shear"><param>$4</param></bulletRef>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">360 / ($1 - $1 % 1)</direction>
        <speed>$3</speed>
        <bulletRef label="scale_shear"><param>$4</param></bulletRef>
      </fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="bead_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="bead"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="bead"/></fire>
    </action></repeat>
  </action>
</bulletml>
