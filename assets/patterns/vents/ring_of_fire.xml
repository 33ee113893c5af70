<?xml version="1.0"?>
<!-- Stars of flame, one inside another, each turned half a point from the last. -->
<bulletml>
  <action label="top">
    <actionRef label="pair"><param>0</param></actionRef>
    <actionRef label="pair"><param>7</param></actionRef>
    <actionRef label="pair"><param>14</param></actionRef>
  </action>
  <action label="pair">
    <actionRef label="star">
      <param>6</param><param>4 + 11 * $rank</param><param>$1</param><param>0.85</param><param>0.4</param>
    </actionRef>
    <wait>72 - 33 * $rank</wait>
    <actionRef label="star_inner">
      <param>6</param><param>4 + 11 * $rank</param><param>$1 + 30</param><param>0.85</param><param>0.4</param>
    </actionRef>
    <wait>72 - 33 * $rank</wait>
  </action>
  <!-- A star of $1 points with $2 shots a side, from direction $3; speed $4 in the notches, $5 more at the points. -->
  <action label="star">
    <fire><direction type="absolute">$3</direction><speed>$4</speed><bullet label="bead"/></fire>
    <repeat><times>$1</times><action>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">$5 / ($2 - $2 % 1)</speed>
          <bullet label="bead"/>
        </fire>
      </action></repeat>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">-$5 / ($2 - $2 % 1)</speed>
          <bullet label="bead"/>
        </fire>
      </action></repeat>
    </action></repeat>
  </action>
  <!-- A star of $1 points with $2 shots a side, from direction $3; speed $4 in the notches, $5 more at the points. -->
  <action label="star_inner">
    <fire><direction type="absolute">$3</direction><speed>$4</speed><bullet label="pellet"/></fire>
    <repeat><times>$1</times><action>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">$5 / ($2 - $2 % 1)</speed>
          <bullet label="pellet"/>
        </fire>
      </action></repeat>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">-$5 / ($2 - $2 % 1)</speed>
          <bullet label="pellet"/>
        </fire>
      </action></repeat>
    </action></repeat>
  </action>
</bulletml>
