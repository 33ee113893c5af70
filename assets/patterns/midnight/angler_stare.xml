<?xml version="1.0"?>
<!-- A heavy shot at the ship between two pairs of outriders, whose spread varies. -->
<bulletml>
  <action label="top">
    <actionRef label="aimed_orb_line">
      <param>2 + 2 * $rank</param><param>0</param><param>2 + 0.7 * $rank</param><param>0.25</param>
    </actionRef>
    <actionRef label="outriders"><param>8 + 12 * $rand</param></actionRef>
  </action>

  <!-- $1 is the spread of the inner pair. -->
  <action label="outriders">
    <actionRef label="aimed_arc">
      <param>2</param><param>0</param><param>$1</param><param>1.9 + 0.7 * $rank</param>
    </actionRef>
    <actionRef label="aimed_arc">
      <param>2</param><param>0</param><param>2.2 * $1</param><param>1.75 + 0.7 * $rank</param>
    </actionRef>
  </action>

  <!-- $1 shots in direction $2, from speed $3, each $4 faster. -->
  <action label="aimed_orb_line">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet label="orb"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">$4</speed><bullet label="orb"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="aimed_arc">
    <fire><direction type="aim">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
