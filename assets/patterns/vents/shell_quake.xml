<?xml version="1.0"?>
<!-- The shock of the shell striking rock: a six-pointed star. -->
<bulletml>
  <action label="top">
    <actionRef label="star">
      <param>6</param><param>2 + 7 * $rank</param><param>60 * $rand</param><param>1.1</param><param>0.6</param>
    </actionRef>
  </action>
  <!-- A star of $1 points with $2 shots a side, from direction $3; speed $4 in the notches, $5 more at the points. -->
  <action label="star">
    <fire><direction type="absolute">$3</direction><speed>$4</speed><bullet/></fire>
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
