<?xml version="1.0"?>
<!-- Long expressions. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>60</times><action>
        <wait>($rank * 3 + $rank * $rank - 7) * ($rank + 2) - $rank * 5</wait>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
</bulletml>
