<?xml version="1.0"?>
<!-- A four-pointed glyph with one point on the ship; from Hard, a second inside it. -->
<bulletml>
  <action label="top">
    <repeat><times>1 + 1.6 * $rank</times><action>
      <actionRef label="star">
        <param>4</param><param>3 + 4 * $rank</param><param>45</param><param>1.1 + 0.3 * $rank</param><param>0.6</param>
      </actionRef>
      <wait>16</wait>
    </action></repeat>
  </action>
  <!-- A star of $1 points with $2 shots a side, from direction $3; speed $4 in the notches, $5 more at the points. -->
  <action label="star">
    <fire><direction type="aim">$3</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1</times><action>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">$5 / ($2 - $2 % 1)</speed>
          <bullet/>
        </fire>
      </action></repeat>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">-$5 / ($2 - $2 % 1)</speed>
          <bullet/>
        </fire>
      </action></repeat>
    </action></repeat>
  </action>
</bulletml>
