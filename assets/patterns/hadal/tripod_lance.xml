<?xml version="1.0"?>
<!-- One long lance at the ship; higher ranks stand it on two more legs. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.8</speed><bullet/></fire>
    <repeat><times>4 + 3 * $rank</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">0.22</speed><bullet/></fire>
    </action></repeat>
    <repeat><times>1 + 3.4 * $rank</times><action>
      <wait>6</wait>
      <actionRef label="fan">
        <param>2</param><param>44</param><param>0</param><param>1.8 + 0.5 * $rank</param>
      </actionRef>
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
