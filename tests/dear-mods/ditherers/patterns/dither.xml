<?xml version="1.0"?>
<!-- Weighs 200 pauses in each frame, takes none of them, and fires once. -->
<bulletml>
  <action label="top">
    <repeat><times>9999</times><action>
      <repeat><times>200</times><action>
        <actionRef label="weigh"><param>$rand * 360</param></actionRef>
      </action></repeat>
      <fire><direction type="sequence">17</direction><speed>5</speed><bullet/></fire>
      <wait>1</wait>
    </action></repeat>
  </action>
  <action label="weigh"><wait>$1 / 400 * $rank</wait></action>
</bulletml>
