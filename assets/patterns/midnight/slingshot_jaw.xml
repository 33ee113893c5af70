<?xml version="1.0"?>
<!-- The jaws shoot out: nested arrowheads at the ship, and a shock front all round. -->
<bulletml>
  <action label="top">
    <repeat><times>2 + 2 * $rank</times><action>
      <actionRef label="aimed_dart_wedge">
        <param>4 + 5 * $rank</param><param>0</param><param>5.5 - 1.5 * $rank</param><param>2.5 + 0.6 * $rank</param><param>0.13</param>
      </actionRef>
      <wait>9</wait>
    </action></repeat>
  </action>

  <action label="top_shock">
    <repeat><times>2 + 2 * $rank</times><action>
      <actionRef label="circle">
        <param>22 + 24 * $rank</param><param>360 * $rand</param><param>1.15 + 0.35 * $rank</param>
      </actionRef>
      <wait>16</wait>
    </action></repeat>
  </action>

  <!-- A point in direction $2 at speed $4, and $1 shots a side, each $3 degrees wider and $5 slower. -->
  <action label="aimed_dart_wedge">
    <fire><direction type="aim">$2</direction><speed>$4</speed><bullet label="dart"/></fire>
    <repeat><times>$1</times><action>
      <fire><direction type="sequence">$3</direction><speed type="sequence">-$5</speed><bullet label="dart"/></fire>
    </action></repeat>
    <fire><direction type="aim">$2 - $3</direction><speed>$4 - $5</speed><bullet label="dart"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">-$3</direction><speed type="sequence">-$5</speed><bullet label="dart"/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots all round, from direction $2, at speed $3. -->
  <action label="circle">
    <fire><direction type="absolute">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
