<?xml version="1.0"?>
<!-- Three lances: one at the ship, and one to either side at a varying angle. -->
<bulletml>
  <action label="top">
    <actionRef label="lances"><param>6 + 12 * $rand</param></actionRef>
  </action>

  <action label="lances">
    <actionRef label="aimed_line">
      <param>3 + 3 * $rank</param><param>0</param><param>1.8 + 0.6 * $rank</param><param>0.16</param>
    </actionRef>
    <actionRef label="aimed_line">
      <param>2 + 3 * $rank</param><param>-$1</param><param>1.7 + 0.6 * $rank</param><param>0.16</param>
    </actionRef>
    <actionRef label="aimed_line">
      <param>2 + 3 * $rank</param><param>$1</param><param>1.7 + 0.6 * $rank</param><param>0.16</param>
    </actionRef>
  </action>

  <!-- $1 shots in direction $2, from speed $3, each $4 faster. -->
  <action label="aimed_line">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
