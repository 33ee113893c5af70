<?xml version="1.0"?>
<!-- A stone lets go of a short arc, which gathers speed. -->
<bulletml>
  <action label="top">
    <actionRef label="fan">
      <param>2 + 3.4 * $rank</param><param>6</param><param>180</param><param>0.3</param>
    </actionRef>
  </action>
  <!-- $1 shots, $2 degrees apart, about direction $3, at speed $4. -->
  <action label="fan">
    <fire>
      <direction type="absolute">$3 - $2 * ($1 - $1 % 1 - 1) / 2</direction><speed>$4</speed>
      <bulletRef label="rune"/>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$2</direction><speed>$4</speed><bulletRef label="rune"/></fire>
    </action></repeat>
  </action>
  <bullet label="rune"><action>
    <wait>20</wait>
    <changeSpeed><speed>1.7 + 0.5 * $rank</speed><term>50</term></changeSpeed>
  </action></bullet>
</bulletml>
