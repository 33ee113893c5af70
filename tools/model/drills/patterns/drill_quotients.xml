<?xml version="1.0"?>
<!-- Divisions. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>50</times><action>
        <wait>$rank / (3 + $rank) / (2 + $rank)</wait>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
</bulletml>
