<?xml version="1.0"?>
<!-- An arrowhead that flies straight down the lane. -->
<bulletml>
  <action label="top">
    <actionRef label="wedge">
      <param>2 + 3 * $rank</param><param>180</param><param>3.5</param><param>1.7 + 0.7 * $rank</param><param>0.1</param>
    </actionRef>
  </action>

  <!-- A point in direction $2 at speed $4, and $1 shots a side, each $3 degrees wider and $5 slower. -->
  <action label="wedge">
    <fire><direction type="absolute">$2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1</times><action>
      <fire><direction type="sequence">$3</direction><speed type="sequence">-$5</speed><bullet/></fire>
    </action></repeat>
    <fire><direction type="absolute">$2 - $3</direction><speed>$4 - $5</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">-$3</direction><speed type="sequence">-$5</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
