<?xml version="1.0"?>
<!-- A gulp: a circle is blown out, sucked back through the mouth, and thrown to the far side. -->
<bulletml>
  <action label="top">
    <actionRef label="ring_gulped_circle">
      <param>14 + 20 * $rank</param><param>360 * $rand</param><param>2</param>
    </actionRef>
    <wait>10</wait>
    <actionRef label="bead_gulped_circle">
      <param>14 + 20 * $rank</param><param>360 * $rand</param><param>2</param>
    </actionRef>
  </action>

  <bullet label="ring_gulped"><action>
    <changeSpeed><speed>-1.4 - 0.5 * $rank</speed><term>110</term></changeSpeed>
  </action></bullet>

  <bullet label="bead_gulped"><action>
    <changeSpeed><speed>-1.1 - 0.5 * $rank</speed><term>110</term></changeSpeed>
  </action></bullet>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="ring_gulped_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bulletRef label="ring_gulped"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bulletRef label="ring_gulped"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="bead_gulped_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bulletRef label="bead_gulped"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bulletRef label="bead_gulped"/></fire>
    </action></repeat>
  </action>
</bulletml>
