<?xml version="1.0"?>
<!-- Stones lobbed up and forward, each further than the last, which sink back to the floor. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">262</direction><speed>3</speed><bulletRef label="stone"/></fire>
    <repeat><times>3 + 7 * $rank</times><action>
      <wait>5</wait>
      <fire>
        <direction type="sequence">-30 / (3 + 7 * $rank)</direction><speed type="sequence">0.04</speed>
        <bulletRef label="stone"/>
      </fire>
    </action></repeat>
  </action>
  <bullet label="stone"><action>
    <accel><horizontal>4.2</horizontal><vertical>0</vertical><term>150</term></accel>
  </action></bullet>
</bulletml>
