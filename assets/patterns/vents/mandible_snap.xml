<?xml version="1.0"?>
<!-- A narrow aimed wedge, with a straight jab down its middle. -->
<bulletml>
  <action label="top">
    <repeat><times>1 + 3 * $rank</times><action>
      <actionRef label="fan">
        <param>3</param><param>12</param><param>0</param><param>1.5 + $rank</param>
      </actionRef>
      <wait>7</wait>
    </action></repeat>
    <wait>12</wait>
    <fire><direction type="aim">0</direction><speed>1.8 + 1.2 * $rank</speed><bullet/></fire>
    <repeat><times>2</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">0.2</speed><bullet/></fire>
    </action></repeat>
  </action>
  <!-- $1 shots, $2 degrees apart, about direction $3, at speed $4. -->
  <action label="fan">
    <fire><direction type="aim">$3 - $2 * ($1 - $1 % 1 - 1) / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$2</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
