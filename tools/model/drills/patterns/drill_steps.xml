<?xml version="1.0"?>
<!-- Commands, and nothing else. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>150</times><action>
        <wait>0</wait>
        <wait>0</wait>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
</bulletml>
