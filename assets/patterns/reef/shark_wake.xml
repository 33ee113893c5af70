<?xml version="1.0"?>
<!-- A bow wave: pairs that hang in the water behind the shark, then peel away. -->
<bulletml>
  <action label="top">
    <repeat><times>6 + 10 * $rank</times><action>
      <fire><direction type="absolute">115</direction><speed>0.2</speed><bulletRef label="scale_peel"/></fire>
      <fire><direction type="absolute">245</direction><speed>0.2</speed><bulletRef label="scale_peel"/></fire>
      <wait>16 - 9 * $rank</wait>
    </action></repeat>
  </action>

  <bullet label="scale_peel"><action>
    <wait>25</wait>
    <changeSpeed><speed>1.2 + 0.5 * $rank</speed><term>40</term></changeSpeed>
  </action></bullet>
</bulletml>
