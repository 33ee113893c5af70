<?xml version="1.0"?>
<!-- A line aimed once, so one step aside is enough; from Normal, two more lines flank it. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>2.2 + $rank</speed><bullet/></fire>
    <repeat><times>3 + 3 * $rank</times><action>
      <wait>5</wait>
      <fire><direction type="sequence">0</direction><speed type="sequence">0</speed><bullet/></fire>
    </action></repeat>
  </action>
  <action label="top_flanks">
    <repeat><times>0.6 + 6 * $rank</times><action>
      <fire><direction type="aim">22 + 14 * $rank</direction><speed>1.6 + $rank</speed><bullet/></fire>
      <fire><direction type="aim">-22 - 14 * $rank</direction><speed>1.6 + $rank</speed><bullet/></fire>
      <wait>6</wait>
    </action></repeat>
  </action>
</bulletml>
