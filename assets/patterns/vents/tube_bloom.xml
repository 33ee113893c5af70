<?xml version="1.0"?>
<!-- Straight stalks that fan from the worms like their own plumes. The gaps between stalks stay open. -->
<bulletml>
  <action label="top">
    <actionRef label="row"><param>1.1</param></actionRef>
    <actionRef label="row"><param>1.25</param></actionRef>
    <repeat><times>1 + 2.9 * $rank</times><action>
      <actionRef label="row"><param>1.4</param></actionRef>
      <wait>3</wait>
    </action></repeat>
  </action>
  <action label="row">
    <actionRef label="fan">
      <param>4 + 4 * $rank</param><param>24 - 10 * $rank</param><param>232</param><param>$1 + 0.3 * $rank</param>
    </actionRef>
    <wait>4</wait>
  </action>
  <!-- $1 shots, $2 degrees apart, about direction $3, at speed $4. -->
  <action label="fan">
    <fire><direction type="absolute">$3 - $2 * ($1 - $1 % 1 - 1) / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$2</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
