<?xml version="1.0"?>
<!-- References with parameters. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>60</times><action>
        <actionRef label="inner"><param>$rank</param><param>2</param></actionRef>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
  <action label="inner"><wait>$1 - $2</wait></action>
</bulletml>
