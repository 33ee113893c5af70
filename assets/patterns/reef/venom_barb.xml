<?xml version="1.0"?>
<!-- An aimed arrowhead. Its width varies, so creeping aside is not always enough. -->
<bulletml>
  <action label="top">
    <actionRef label="aimed_wedge">
      <param>2 + 2 * $rank</param><param>0</param><param>3 + 4 * $rand</param><param>2.1 + 0.8 * $rank</param><param>0.14</param>
    </actionRef>
  </action>

  <!-- A point in direction $2 at speed $4, and $1 shots a side, each $3 degrees wider and $5 slower. -->
  <action label="aimed_wedge">
    <fire><direction type="aim">$2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1</times><action>
      <fire><direction type="sequence">$3</direction><speed type="sequence">-$5</speed><bullet/></fire>
    </action></repeat>
    <fire><direction type="aim">$2 - $3</direction><speed>$4 - $5</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">-$3</direction><speed type="sequence">-$5</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
