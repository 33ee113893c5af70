<?xml version="1.0"?>
<!-- $rand. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>80</times><action>
        <wait>$rand * $rand - $rand</wait>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
</bulletml>
