<?xml version="1.0"?>
<!-- The cloak thrown open: ribs with a sagging web between them. -->
<bulletml>
  <action label="top">
    <actionRef label="star_arc">
      <param>5 + 4 * $rank</param><param>180</param><param>150</param><param>1.7 + 0.5 * $rank</param>
    </actionRef>
    <actionRef label="web"><param>150 / (4 + 4 * $rank - 4 * $rank % 1)</param></actionRef>
  </action>

  <!-- $1 is the degrees from rib to rib. -->
  <action label="web">
    <actionRef label="arc">
      <param>4 + 4 * $rank</param><param>180 - $1 / 4</param><param>150 - $1</param><param>1.48 + 0.5 * $rank</param>
    </actionRef>
    <actionRef label="arc">
      <param>4 + 4 * $rank</param><param>180 + $1 / 4</param><param>150 - $1</param><param>1.48 + 0.5 * $rank</param>
    </actionRef>
    <actionRef label="arc">
      <param>4 + 4 * $rank</param><param>180</param><param>150 - $1</param><param>1.4 + 0.5 * $rank</param>
    </actionRef>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="star_arc">
    <fire><direction type="absolute">$2 - $3 / 2</direction><speed>$4</speed><bullet label="star"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet label="star"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="arc">
    <fire><direction type="absolute">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
