<?xml version="1.0"?>
<!-- Big bubbles, blown to one side and then the other, burst into double wheels of sand. -->
<bulletml>
  <action label="top">
    <repeat><times>999</times><action>
      <fire><direction type="absolute">224 + 16 * $rand</direction><speed>2.3</speed><bulletRef label="big_bubble"/></fire>
      <wait>62 - 32 * $rank</wait>
      <wait>16 - 64 * $rank</wait> <!-- a pause on Easy only -->
      <fire><direction type="absolute">142 + 16 * $rand</direction><speed>2.3</speed><bulletRef label="big_bubble"/></fire>
      <wait>62 - 32 * $rank</wait>
      <wait>16 - 64 * $rank</wait> <!-- a pause on Easy only -->
      <fire><direction type="absolute">200 + 16 * $rand</direction><speed>2.3</speed><bulletRef label="big_bubble"/></fire>
      <wait>62 - 32 * $rank</wait>
      <wait>16 - 64 * $rank</wait> <!-- a pause on Easy only -->
      <fire><direction type="absolute">118 + 16 * $rand</direction><speed>2.3</speed><bulletRef label="big_bubble"/></fire>
      <wait>62 - 32 * $rank</wait>
      <wait>16 - 64 * $rank</wait> <!-- a pause on Easy only -->
    </action></repeat>
  </action>

  <bullet label="big_bubble"><action>
    <changeSpeed><speed>0.2</speed><term>70</term></changeSpeed>
    <wait>74</wait>
    <actionRef label="wheels"><param>360 * $rand</param><param>14 + 20 * $rank</param></actionRef>
    <vanish/>
  </action></bullet>

  <action label="wheels">
    <actionRef label="bead_circle"><param>$2</param><param>$1</param><param>1.15 + 0.35 * $rank</param></actionRef>
    <actionRef label="pellet_circle">
      <param>$2</param><param>$1 + 180 / $2</param><param>0.95 + 0.3 * $rank</param>
    </actionRef>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="bead_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="bead"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="bead"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="pellet_circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="pellet"/></fire>
    </action></repeat>
  </action>
</bulletml>
