<?xml version="1.0"?>
<!-- Bullets whose threads only sleep. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>12</times><action>
        <fire><direction type="sequence">31</direction><speed>3</speed><bulletRef label="asleep"/></fire>
      </action></repeat>
      <wait>4</wait>
    </action></repeat>
  </action>
  <bullet label="asleep"><action><wait>60</wait><vanish/></action></bullet>
</bulletml>
