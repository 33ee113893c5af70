<?xml version="1.0"?>
<!-- A fast lance out of the dark, which starts slowly enough to be seen. -->
<bulletml>
  <action label="top">
    <actionRef label="aimed_needle_lance_line">
      <param>4 + 4 * $rank</param><param>0</param><param>0.5</param><param>0.12</param>
    </actionRef>
    <wait>10</wait>
    <actionRef label="aimed_pellet_arc">
      <param>2 + 5 * $rank</param><param>0</param><param>44 + 40 * $rank</param><param>1.5 + 0.5 * $rank</param>
    </actionRef>
  </action>

  <bullet label="needle_lance"><action>
    <wait>24</wait>
    <changeSpeed><speed type="relative">2.2 + $rank</speed><term>20</term></changeSpeed>
  </action></bullet>

  <!-- $1 shots in direction $2, from speed $3, each $4 faster. -->
  <action label="aimed_needle_lance_line">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bulletRef label="needle_lance"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">$4</speed><bulletRef label="needle_lance"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="aimed_pellet_arc">
    <fire><direction type="aim">$2 - $3 / 2</direction><speed>$4</speed><bullet label="pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet label="pellet"/></fire>
    </action></repeat>
  </action>
</bulletml>
