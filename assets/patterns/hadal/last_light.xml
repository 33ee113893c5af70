<?xml version="1.0"?>
<!-- The climax, in three movements: a pinwheel opens, a second turns against it, and then stars ride out over
     both. -->
<bulletml>
  <action label="top">
    <actionRef label="wheel"/>
  </action>
  <action label="top_second">
    <wait>240</wait>
    <actionRef label="wheel_back"/>
  </action>
  <action label="top_third">
    <wait>520</wait>
    <repeat><times>99</times><action>
      <actionRef label="star">
        <param>8</param><param>2 + 4 * $rank</param><param>45 * $rand</param><param>1.15</param><param>0.3</param>
      </actionRef>
      <wait>150 - 45 * $rank</wait>
    </action></repeat>
  </action>
  <action label="wheel">
    <repeat><times>3 + 2.4 * $rank</times><action>
      <actionRef label="ring">
        <param>5 + 8 * $rank</param><param>360 / (5 + 8 * $rank - 8 * $rank % 1) + 1.2</param><param>0.85</param>
      </actionRef>
      <wait>9 - 4 * $rank</wait>
    </action></repeat>
    <wait>18 - 4 * $rank</wait>
    <actionRef label="ring">
      <param>5 + 8 * $rank</param><param>360 / (5 + 8 * $rank - 8 * $rank % 1) + (13 - 6 * $rank)</param><param>0.85</param>
    </actionRef>
    <wait>9 - 4 * $rank</wait>
    <actionRef label="wheel"/>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring">
    <fire><direction type="sequence">$2</direction><speed>$3</speed><bullet label="pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="pellet"/></fire>
    </action></repeat>
  </action>
  <action label="wheel_back">
    <repeat><times>3 + 2.4 * $rank</times><action>
      <actionRef label="ring_back">
        <param>5 + 8 * $rank</param><param>360 / (5 + 8 * $rank - 8 * $rank % 1) - 1.2</param><param>0.85</param>
      </actionRef>
      <wait>9 - 4 * $rank</wait>
    </action></repeat>
    <wait>18 - 4 * $rank</wait>
    <actionRef label="ring_back">
      <param>5 + 8 * $rank</param><param>360 / (5 + 8 * $rank - 8 * $rank % 1) - (13 - 6 * $rank)</param><param>0.85</param>
    </actionRef>
    <wait>9 - 4 * $rank</wait>
    <actionRef label="wheel_back"/>
  </action>
  <!-- $1 shots in a ring, from direction $2, at speed $3. -->
  <action label="ring_back">
    <fire><direction type="sequence">$2</direction><speed>$3</speed><bullet label="needle"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$3</speed><bullet label="needle"/></fire>
    </action></repeat>
  </action>
  <!-- A star of $1 points with $2 shots a side, from direction $3; speed $4 in the notches, $5 more at the points. -->
  <action label="star">
    <fire><direction type="absolute">$3</direction><speed>$4</speed><bullet label="star"/></fire>
    <repeat><times>$1</times><action>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">$5 / ($2 - $2 % 1)</speed>
          <bullet label="star"/>
        </fire>
      </action></repeat>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">-$5 / ($2 - $2 % 1)</speed>
          <bullet label="star"/>
        </fire>
      </action></repeat>
    </action></repeat>
  </action>
</bulletml>
