<?xml version="1.0"?>
<!-- Bullets that each keep a thread. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>6</times><action>
        <fire><direction type="sequence">61</direction><speed>4</speed><bulletRef label="weaving"/></fire>
      </action></repeat>
      <wait>6</wait>
    </action></repeat>
  </action>
  <bullet label="weaving"><action><repeat><times>4</times><action>
    <changeDirection><direction type="aim">40</direction><term>12</term></changeDirection><wait>12</wait>
  </action></repeat><vanish/></action></bullet>
</bulletml>
