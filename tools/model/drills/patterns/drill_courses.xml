<?xml version="1.0"?>
<!-- Bullets that turn with no thread. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>20</times><action>
        <fire><direction type="sequence">18.3</direction><speed>4</speed><bulletRef label="bent"/></fire>
      </action></repeat>
      <wait>8</wait>
    </action></repeat>
  </action>
  <bullet label="bent"><action>
    <changeDirection><direction type="sequence">1</direction><term>90</term></changeDirection>
  </action></bullet>
</bulletml>
