<?xml version="1.0"?>
<!-- Two rows of oars close on the ship, and a third stroke comes down the middle. -->
<bulletml>
  <action label="top">
    <actionRef label="stroke"><param>14 + 10 * $rand</param></actionRef>
  </action>

  <!-- $1 is how wide the oars start. -->
  <action label="stroke">
    <actionRef label="aimed_arc">
      <param>2</param><param>0</param><param>2 * $1</param><param>2 + 0.7 * $rank</param>
    </actionRef>
    <wait>6</wait>
    <actionRef label="aimed_arc">
      <param>2</param><param>0</param><param>1.2 * $1</param><param>2 + 0.7 * $rank</param>
    </actionRef>
    <wait>6</wait>
    <actionRef label="aimed_arc">
      <param>2</param><param>0</param><param>0.5 * $1</param><param>2 + 0.7 * $rank</param>
    </actionRef>
    <wait>6</wait>
    <actionRef label="aimed_line">
      <param>2 + 3 * $rank</param><param>0</param><param>2 + 0.7 * $rank</param><param>0.15</param>
    </actionRef>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="aimed_arc">
    <fire><direction type="aim">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots in direction $2, from speed $3, each $4 faster. -->
  <action label="aimed_line">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
