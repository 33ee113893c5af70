<?xml version="1.0"?>
<!-- References with no parameter. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>90</times><action>
        <actionRef label="inner"/>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
  <action label="inner"><wait>0</wait></action>
</bulletml>
