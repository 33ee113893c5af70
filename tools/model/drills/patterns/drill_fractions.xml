<?xml version="1.0"?>
<!-- Divisions of numbers of every size. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>50</times><action>
        <wait>($rand * 900) / (901 + $rand)</wait>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
</bulletml>
