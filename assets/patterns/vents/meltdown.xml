<?xml version="1.0"?>
<!-- Two slow spirals, wound against each other, weave a net. Their arms are dashed: the breaks are the way
     through. -->
<bulletml>
  <action label="top">
    <actionRef label="dash"/>
  </action>
  <action label="top_back">
    <actionRef label="dash_back"/>
  </action>
  <action label="dash">
    <repeat><times>4 + 3.4 * $rank</times><action>
      <actionRef label="ring">
        <param>4 + 8 * $rank</param><param>360 / (4 + 8 * $rank - 8 * $rank % 1) + (3.4 - 2 * $rank)</param><param>0.9</param>
      </actionRef>
      <wait>8 - 4 * $rank</wait>
    </action></repeat>
    <wait>18 - 5 * $rank</wait>
    <actionRef label="ring">
      <param>4 + 8 * $rank</param><param>360 / (4 + 8 * $rank - 8 * $rank % 1) + (11 - 5 * $rank)</param><param>0.9</param>
    </actionRef>
    <wait>8 - 4 * $rank</wait>
    <actionRef label="dash"/>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="sequence">$2</direction><speed>$3</speed><bullet label="pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="pellet"/></fire>
    </action></repeat>
  </action>
  <action label="dash_back">
    <repeat><times>4 + 3.4 * $rank</times><action>
      <actionRef label="ring_back">
        <param>4 + 8 * $rank</param><param>360 / (4 + 8 * $rank - 8 * $rank % 1) - (3.4 - 2 * $rank)</param><param>0.9</param>
      </actionRef>
      <wait>8 - 4 * $rank</wait>
    </action></repeat>
    <wait>18 - 5 * $rank</wait>
    <actionRef label="ring_back">
      <param>4 + 8 * $rank</param><param>360 / (4 + 8 * $rank - 8 * $rank % 1) - (11 - 5 * $rank)</param><param>0.9</param>
    </actionRef>
    <wait>8 - 4 * $rank</wait>
    <actionRef label="dash_back"/>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring_back">
    <fire><direction type="sequence">$2</direction><speed>$3</speed><bullet label="scale"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="scale"/></fire>
    </action></repeat>
  </action>
</bulletml>
