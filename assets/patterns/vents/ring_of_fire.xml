<?xml version="1.0"?>
<!-- Stars of flame, one inside another, each turned half a point from the last. They are open at the notches. -->
<bulletml>
  <action label="top">
    <actionRef label="pair"><param>0</param></actionRef>
    <actionRef label="pair"><param>17</param></actionRef>
    <actionRef label="pair"><param>41</param></actionRef>
  </action>
  <action label="pair">
    <actionRef label="star"><param>3 + 12 * $rank</param><param>$1</param></actionRef>
    <wait>72 - 36 * $rank</wait>
    <actionRef label="star_inner"><param>3 + 12 * $rank</param><param>$1 + 30</param></actionRef>
    <wait>72 - 36 * $rank</wait>
  </action>
  <!-- Six flames with $1 shots a side, from direction $2, and ten open degrees between each and the next. -->
  <action label="star">
    <fire><direction type="absolute">$2</direction><speed>0.85</speed><bullet label="bead"/></fire>
    <repeat><times>6</times><action>
      <repeat><times>$1</times><action>
        <fire>
          <direction type="sequence">25 / ($1 - $1 % 1)</direction><speed type="sequence">0.4 / ($1 - $1 % 1)</speed>
          <bullet label="bead"/>
        </fire>
      </action></repeat>
      <repeat><times>$1</times><action>
        <fire>
          <direction type="sequence">25 / ($1 - $1 % 1)</direction><speed type="sequence">-0.4 / ($1 - $1 % 1)</speed>
          <bullet label="bead"/>
        </fire>
      </action></repeat>
      <fire><direction type="sequence">10</direction><speed>0.85</speed><bullet label="bead"/></fire>
    </action></repeat>
  </action>
  <!-- Six flames with $1 shots a side, from direction $2, and ten open degrees between each and the next. -->
  <action label="star_inner">
    <fire><direction type="absolute">$2</direction><speed>0.85</speed><bullet label="pellet"/></fire>
    <repeat><times>6</times><action>
      <repeat><times>$1</times><action>
        <fire>
          <direction type="sequence">25 / ($1 - $1 % 1)</direction><speed type="sequence">0.4 / ($1 - $1 % 1)</speed>
          <bullet label="pellet"/>
        </fire>
      </action></repeat>
      <repeat><times>$1</times><action>
        <fire>
          <direction type="sequence">25 / ($1 - $1 % 1)</direction><speed type="sequence">-0.4 / ($1 - $1 % 1)</speed>
          <bullet label="pellet"/>
        </fire>
      </action></repeat>
      <fire><direction type="sequence">10</direction><speed>0.85</speed><bullet label="pellet"/></fire>
    </action></repeat>
  </action>
</bulletml>
