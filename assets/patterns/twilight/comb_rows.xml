<?xml version="1.0"?>
<!-- Eight comb rows ripple outward, each with a twist. -->
<bulletml>
  <action label="top">
    <actionRef label="circle"><param>8 + 4 * $rank</param><param>0</param><param>1.2 + 0.4 * $rank</param></actionRef>
    <repeat><times>1 + 4 * $rank</times><action>
      <wait>6</wait>
      <actionRef label="next_circle">
        <param>8 + 4 * $rank</param><param>360 / (8 + 4 * $rank - 4 * $rank % 1) + 3.5</param><param>1.2 + 0.4 * $rank</param>
      </actionRef>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="next_circle">
    <fire><direction type="sequence">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
