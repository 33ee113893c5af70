<?xml version="1.0"?>
<!-- Rings, one on the heels of another. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>17</times><action>
        <fire><direction type="sequence">21.5</direction><speed>3.5</speed><bullet/></fire>
      </action></repeat>
      <wait>5</wait>
    </action></repeat>
  </action>
</bulletml>
