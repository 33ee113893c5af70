<?xml version="1.0"?>
<!-- Arms that fork and fork again, like the animal. -->
<bulletml>
  <action label="top">
    <actionRef label="ring">
      <param>4 + 5 * $rank</param><param>360 * $rand</param><param>1.7</param>
    </actionRef>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bulletRef label="orb_trunk"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed>
        <bulletRef label="orb_trunk"/>
      </fire>
    </action></repeat>
  </action>
  <bullet label="orb_trunk"><action>
    <wait>24</wait>
    <fire><direction type="relative">-26</direction><speed>1.5</speed><bulletRef label="bead_bough"/></fire>
    <fire><direction type="relative">26</direction><speed>1.5</speed><bulletRef label="bead_bough"/></fire>
    <vanish/>
  </action></bullet>
  <bullet label="bead_bough"><action>
    <wait>26</wait>
    <repeat><times>1 + 2.4 * $rank</times><action>
      <fire><direction type="relative">-16</direction><speed>1.1 + 0.3 * $rank</speed><bullet/></fire>
      <fire><direction type="relative">16</direction><speed type="sequence">0</speed><bullet/></fire>
      <wait>6</wait>
      <changeSpeed><speed>1</speed><term>1</term></changeSpeed>
    </action></repeat>
    <vanish/>
  </action></bullet>
</bulletml>
