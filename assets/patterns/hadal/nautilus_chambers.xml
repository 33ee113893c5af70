<?xml version="1.0"?>
<!-- A growing spiral, thrown all at once, with a wall across it for each chamber. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>0.7</speed><bullet/></fire>
    <repeat><times>8 + 7 * $rank</times><action>
      <repeat><times>4</times><action>
        <fire>
          <direction type="sequence">7.5 - 2 * $rank</direction><speed type="sequence">0.035 - 0.012 * $rank</speed>
          <bullet/>
        </fire>
      </action></repeat>
      <repeat><times>1 + 3.4 * $rank</times><action>
        <fire>
          <direction type="sequence">0</direction><speed type="sequence">-0.09</speed>
          <bullet label="pellet"/>
        </fire>
      </action></repeat>
      <fire>
        <direction type="sequence">7.5 - 2 * $rank</direction><speed type="sequence">0.09 * (1 + 3.4 * $rank - 3.4 * $rank % 1)</speed>
        <bullet/>
      </fire>
      <wait>1</wait>
    </action></repeat>
  </action>
</bulletml>
