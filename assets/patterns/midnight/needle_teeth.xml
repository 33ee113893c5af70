<?xml version="1.0"?>
<!-- Two gums run out, one high and one low, and grow rows of teeth that bite toward the middle. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="absolute">232</direction>
      <speed>2.6</speed>
      <bulletRef label="orb_gum"><param>90</param><param>0</param></bulletRef>
    </fire>
    <fire>
      <direction type="absolute">128</direction>
      <speed>2.6</speed>
      <bulletRef label="orb_gum"><param>270</param><param>10 - 3 * $rank</param></bulletRef>
    </fire>
  </action>

  <!-- $1 is the way its teeth point, and $2 the wait that sets them between those of the other gum. -->
  <bullet label="orb_gum"><action>
    <wait>44</wait>
    <changeDirection><direction type="absolute">180</direction><term>16</term></changeDirection>
    <wait>10 + $2</wait>
    <repeat><times>7 + 4 * $rank</times><action>
      <actionRef label="dart_line">
        <param>3 + 4 * $rank</param><param>$1</param><param>0.75 + 0.3 * $rank</param><param>0.09</param>
      </actionRef>
      <wait>20 - 7 * $rank</wait>
    </action></repeat>
  </action></bullet>

  <!-- $1 shots in direction $2, from speed $3, each $4 faster. -->
  <action label="dart_line">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet label="dart"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">$4</speed><bullet label="dart"/></fire>
    </action></repeat>
  </action>
</bulletml>
