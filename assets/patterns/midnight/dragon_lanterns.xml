<?xml version="1.0"?>
<!-- Lanterns left hanging along the path of the fish. In turn, each goes out and becomes a fork of sparks. -->
<bulletml>
  <action label="top">
    <repeat><times>5 + 5 * $rank</times><action>
      <fire><direction type="absolute">180</direction><speed>0.15</speed><bulletRef label="spore_lantern"/></fire>
      <wait>26 - 13 * $rank</wait>
    </action></repeat>
  </action>

  <bullet label="spore_lantern"><action>
    <wait>60</wait>
    <actionRef label="needle_arc">
      <param>2 + 3 * $rank</param><param>180</param><param>24 + 40 * $rank</param><param>1.5 + 0.5 * $rank</param>
    </actionRef>
    <vanish/>
  </action></bullet>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="needle_arc">
    <fire><direction type="absolute">$2 - $3 / 2</direction><speed>$4</speed><bullet label="needle"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet label="needle"/></fire>
    </action></repeat>
  </action>
</bulletml>
