<?xml version="1.0"?>
<!-- Two more lines, to either side of the stare. -->
<bulletml>
  <action label="top">
    <repeat><times>2 + 8 * $rank</times><action>
      <actionRef label="arc"><param>2</param><param>180</param><param>34</param><param>1.9 + 0.4 * $rank</param></actionRef>
      <wait>7 - 2 * $rank</wait>
    </action></repeat>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="arc">
    <fire><direction type="absolute">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
