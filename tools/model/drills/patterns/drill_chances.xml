<?xml version="1.0"?>
<!-- $rand alone. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>90</times><action>
        <wait>$rand - $rand</wait>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
</bulletml>
