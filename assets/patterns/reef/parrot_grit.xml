<?xml version="1.0"?>
<!-- A mouthful of ground coral: three aimed rows, packed like a honeycomb. -->
<bulletml>
  <action label="top">
    <actionRef label="aimed_bead_arc">
      <param>3 + 4 * $rank</param><param>0</param><param>24 + 20 * $rank</param><param>2 + 0.6 * $rank</param>
    </actionRef>
    <actionRef label="aimed_arc">
      <param>2 + 4 * $rank</param><param>0</param><param>12 + 22 * $rank</param><param>1.75 + 0.6 * $rank</param>
    </actionRef>
    <actionRef label="aimed_arc">
      <param>3 + 4 * $rank</param><param>0</param><param>24 + 20 * $rank</param><param>1.5 + 0.6 * $rank</param>
    </actionRef>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="aimed_bead_arc">
    <fire><direction type="aim">$2 - $3 / 2</direction><speed>$4</speed><bullet label="bead"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet label="bead"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="aimed_arc">
    <fire><direction type="aim">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
