<?xml version="1.0"?>
<!-- Steady aimed fire. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <fire><direction type="aim">3</direction><speed>8</speed><bullet/></fire>
      <wait>1</wait>
    </action></repeat>
  </action>
</bulletml>
