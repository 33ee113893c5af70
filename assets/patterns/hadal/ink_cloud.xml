<?xml version="1.0"?>
<!-- Blots of ink that stall in mid-water and spread as ragged flowers. -->
<bulletml>
  <action label="top">
    <actionRef label="blot"><param>204</param><param>2.9</param></actionRef>
    <actionRef label="blot"><param>156</param><param>2.9</param></actionRef>
    <actionRef label="blot"><param>184</param><param>3.5</param></actionRef>
    <actionRef label="blot"><param>216</param><param>2.4</param></actionRef>
    <actionRef label="blot"><param>144</param><param>2.4</param></actionRef>
  </action>
  <action label="blot">
    <fire><direction type="absolute">$1</direction><speed>$2</speed><bulletRef label="big_blot"/></fire>
    <wait>66 - 24 * $rank</wait>
  </action>
  <bullet label="big_blot"><action>
    <changeSpeed><speed>0</speed><term>60</term></changeSpeed>
    <wait>66</wait>
    <actionRef label="star">
      <param>5</param><param>3 + 5 * $rank</param><param>72 * $rand</param><param>0.5</param><param>0.4</param>
    </actionRef>
    <vanish/>
  </action></bullet>
  <!-- A star of $1 points with $2 shots a side, from direction $3; speed $4 in the notches, $5 more at the points. -->
  <action label="star">
    <fire><direction type="absolute">$3</direction><speed>$4</speed><bullet label="spore"/></fire>
    <repeat><times>$1</times><action>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">$5 / ($2 - $2 % 1)</speed>
          <bullet label="spore"/>
        </fire>
      </action></repeat>
      <repeat><times>$2</times><action>
        <fire>
          <direction type="sequence">180 / $1 / ($2 - $2 % 1)</direction><speed type="sequence">-$5 / ($2 - $2 % 1)</speed>
          <bullet label="spore"/>
        </fire>
      </action></repeat>
    </action></repeat>
  </action>
</bulletml>
