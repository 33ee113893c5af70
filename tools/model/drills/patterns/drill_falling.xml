<?xml version="1.0"?>
<!-- Bullets with drift. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>6</times><action>
        <fire><direction type="sequence">61</direction><speed>3</speed><bulletRef label="falling"/></fire>
      </action></repeat>
      <wait>6</wait>
    </action></repeat>
  </action>
  <bullet label="falling"><action>
    <accel><vertical>6</vertical><term>50</term></accel>
  </action></bullet>
</bulletml>
