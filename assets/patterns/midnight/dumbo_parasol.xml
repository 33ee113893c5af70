<?xml version="1.0"?>
<!-- A rounded parasol that opens toward the ship. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.5 + 0.5 * $rank</speed><bullet/></fire>
    <actionRef label="rib"><param>7</param><param>0.04</param></actionRef>
    <actionRef label="rib"><param>13</param><param>0.16</param></actionRef>
    <repeat><times>1 + 1.6 * $rank</times><action>
      <actionRef label="rib"><param>17</param><param>0.34</param></actionRef>
      <wait>12</wait>
    </action></repeat>
  </action>

  <!-- A pair $1 degrees to each side, $2 slower than the tip. -->
  <action label="rib">
    <actionRef label="aimed_arc">
      <param>2</param><param>0</param><param>2 * $1</param><param>1.5 + 0.5 * $rank - $2</param>
    </actionRef>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="aimed_arc">
    <fire><direction type="aim">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
