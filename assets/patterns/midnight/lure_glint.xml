<?xml version="1.0"?>
<!-- The lure winks: a star at the ship, which opens into a smaller star of stars. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.9</speed><bulletRef label="star_glint"/></fire>
  </action>

  <bullet label="star_glint"><action>
    <wait>70</wait>
    <actionRef label="relative_star_circle">
      <param>5 + 5 * $rank</param><param>0</param><param>1.3 + 0.5 * $rank</param>
    </actionRef>
    <vanish/>
  </action></bullet>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="relative_star_circle">
    <fire><direction type="relative">$2</direction><speed>$3</speed><bullet label="star"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="star"/></fire>
    </action></repeat>
  </action>
</bulletml>
