<?xml version="1.0"?>
<!-- Two fangs close on the ship from either side, while a third shot goes straight for it. -->
<bulletml>
  <action label="top">
    <repeat><times>2 + 4 * $rank</times><action>
      <fire><direction type="aim">38</direction><speed>2.2</speed><bulletRef label="fang"/></fire>
      <fire><direction type="aim">-38</direction><speed>2.2</speed><bulletRef label="fang"/></fire>
      <wait>5</wait>
    </action></repeat>
    <actionRef label="fan">
      <param>3</param><param>11</param><param>0</param><param>1.7 + 0.6 * $rank</param>
    </actionRef>
  </action>
  <bullet label="fang"><action>
    <changeSpeed><speed>0.6</speed><term>30</term></changeSpeed>
    <wait>30</wait>
    <changeDirection><direction type="aim">0</direction><term>8</term></changeDirection>
    <wait>8</wait>
    <changeSpeed><speed>1.6 + 1.1 * $rank</speed><term>20</term></changeSpeed>
  </action></bullet>
  <!-- $1 shots, $2 degrees apart, about direction $3, at speed $4. -->
  <action label="fan">
    <fire>
      <direction type="aim">$3 - $2 * ($1 - $1 % 1 - 1) / 2</direction><speed>$4</speed>
      <bullet label="orb"/>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$2</direction><speed>$4</speed><bullet label="orb"/></fire>
    </action></repeat>
  </action>
</bulletml>
