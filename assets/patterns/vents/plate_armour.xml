<?xml version="1.0"?>
<!-- Overlapping plates, with seams between them. Each volley covers the seams of the one before. -->
<bulletml>
  <action label="top">
    <actionRef label="volley"><param>0</param></actionRef>
    <actionRef label="volley"><param>15</param></actionRef>
    <actionRef label="volley"><param>7</param></actionRef>
    <actionRef label="volley"><param>22</param></actionRef>
  </action>
  <action label="volley">
    <actionRef label="row"><param>$1</param><param>1.3</param></actionRef>
    <repeat><times>1 + 3.4 * $rank - 1.2 * $rank * $rank * $rank</times><action>
      <wait>6</wait>
      <actionRef label="row"><param>$1</param><param>1.3</param></actionRef>
    </action></repeat>
    <wait>72 - 32 * $rank</wait>
  </action>
  <!-- Twelve plates, from direction $1, at speed $2. -->
  <action label="row">
    <fire><direction type="absolute">$1</direction><speed>$2 + 0.3 * $rank</speed><bullet/></fire>
    <repeat><times>12</times><action>
      <repeat><times>2 + 3.4 * $rank</times><action>
        <fire><direction type="sequence">3.6 - 0.6 * $rank</direction><speed type="sequence">0</speed><bullet/></fire>
      </action></repeat>
      <fire>
        <direction type="sequence">30 - (3.6 - 0.6 * $rank) * (2 + 3.4 * $rank - 3.4 * $rank % 1)</direction><speed type="sequence">0</speed>
        <bullet/>
      </fire>
    </action></repeat>
  </action>
</bulletml>
