<?xml version="1.0"?>
<!-- A pair of shots that bracket the ship; from Hard, a third between them. -->
<bulletml>
  <action label="top">
    <actionRef label="fan">
      <param>2 + 1.6 * $rank</param><param>16 - 6 * $rank</param><param>0</param><param>1.9 + 0.9 * $rank</param>
    </actionRef>
  </action>
  <!-- $1 shots, $2 degrees apart, about direction $3, at speed $4. -->
  <action label="fan">
    <fire><direction type="aim">$3 - $2 * ($1 - $1 % 1 - 1) / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$2</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
