<?xml version="1.0"?>
<!-- The clam lobs its pearl at the ship. It slows, and cracks into two circles. -->
<bulletml>
  <action label="top">
    <wait>16</wait>
    <fire><direction type="aim">0</direction><speed>2.2</speed><bulletRef label="big_pearl"/></fire>
  </action>

  <bullet label="big_pearl"><action>
    <changeSpeed><speed>0.3</speed><term>55</term></changeSpeed>
    <wait>60</wait>
    <actionRef label="aimed_ring_circle">
      <param>10 + 16 * $rank</param><param>0</param><param>1.2 + 0.5 * $rank</param>
    </actionRef>
    <actionRef label="aimed_pellet_circle">
      <param>5 + 16 * $rank</param><param>12</param><param>0.85 + 0.4 * $rank</param>
    </actionRef>
    <vanish/>
  </action></bullet>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="aimed_ring_circle">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet label="ring"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="ring"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="aimed_pellet_circle">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet label="pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="pellet"/></fire>
    </action></repeat>
  </action>
</bulletml>
