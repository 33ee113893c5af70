<?xml version="1.0"?>
<!-- A ring that stalls in a knot and then unwinds. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">360 * $rand</direction><speed>2.2</speed><bulletRef label="knot"/></fire>
    <repeat><times>9 + 24 * $rank</times><action>
      <fire><direction type="sequence">360 / (10 + 24 * $rank)</direction><speed type="sequence">0</speed><bulletRef label="knot"/></fire>
    </action></repeat>
  </action>
  <bullet label="knot"><action>
    <changeSpeed><speed>0.2</speed><term>25</term></changeSpeed>
    <wait>35</wait>
    <changeDirection><direction type="relative">50</direction><term>1</term></changeDirection>
    <changeSpeed><speed>1.3 + 0.7 * $rank</speed><term>30</term></changeSpeed>
  </action></bullet>
</bulletml>
