<?xml version="1.0"?>
<!-- A snap of the claw: a tight aimed crescent. -->
<bulletml>
  <action label="top">
    <actionRef label="aimed_arc">
      <param>4 + 8 * $rank</param><param>0</param><param>26 + 24 * $rank</param><param>1.5 + 0.7 * $rank</param>
    </actionRef>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="aimed_arc">
    <fire><direction type="aim">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
