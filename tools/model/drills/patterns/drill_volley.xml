<?xml version="1.0"?>
<!-- Rings of plain bullets. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>40</times><action>
        <fire><direction type="sequence">9.1</direction><speed>7</speed><bullet/></fire>
      </action></repeat>
      <wait>9</wait>
    </action></repeat>
  </action>
</bulletml>
