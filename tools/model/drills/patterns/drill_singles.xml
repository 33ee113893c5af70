<?xml version="1.0"?>
<!-- Shots that no short cut takes. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>5</times><action>
        <fire><direction type="aim">$rand * 90 - 45</direction><speed>9</speed><bullet/></fire>
      </action></repeat>
      <wait>2</wait>
    </action></repeat>
  </action>
</bulletml>
