<?xml version="1.0"?>
<!-- An aimed cone of flame that widens row by row, so its point is dodged early and its base late. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>2.1 + 0.6 * $rank</speed><bullet label="orb"/></fire>
    <wait>5</wait>
    <actionRef label="fan">
      <param>2</param><param>5</param><param>0</param><param>2 + 0.6 * $rank</param>
    </actionRef>
    <wait>5</wait>
    <actionRef label="fan">
      <param>3</param><param>5</param><param>0</param><param>1.9 + 0.6 * $rank</param>
    </actionRef>
    <wait>5</wait>
    <repeat><times>1 + 3.4 * $rank</times><action>
      <actionRef label="fan">
        <param>3 + 4 * $rank</param><param>7</param><param>0</param><param>1.8 + 0.6 * $rank</param>
      </actionRef>
      <wait>5</wait>
    </action></repeat>
  </action>
  <!-- $1 shots, $2 degrees apart, about direction $3, at speed $4. -->
  <action label="fan">
    <fire><direction type="aim">$3 - $2 * ($1 - $1 % 1 - 1) / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$2</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
