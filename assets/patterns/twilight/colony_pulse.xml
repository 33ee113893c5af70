<?xml version="1.0"?>
<!-- An aimed bell: a big shot with a rim of smaller ones that trails behind it. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.9 + 0.7 * $rank</speed><bullet label="big"/></fire>
    <actionRef label="rim"><param>5 + 4 * $rand</param></actionRef>
  </action>

  <!-- $1 is the degrees from one shot to the next. -->
  <action label="rim">
    <actionRef label="aimed_arc">
      <param>2</param><param>0</param><param>2 * $1</param><param>1.8 + 0.7 * $rank</param>
    </actionRef>
    <actionRef label="aimed_arc">
      <param>2</param><param>0</param><param>3.4 * $1</param><param>1.62 + 0.7 * $rank</param>
    </actionRef>
    <actionRef label="aimed_arc">
      <param>2</param><param>0</param><param>4 * $1</param><param>1.42 + 0.7 * $rank</param>
    </actionRef>
    <actionRef label="aimed_line">
      <param>2 + 3 * $rank</param><param>0</param><param>1.2 + 0.7 * $rank</param><param>0.11</param>
    </actionRef>
  </action>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. -->
  <action label="aimed_arc">
    <fire><direction type="aim">$2 - $3 / 2</direction><speed>$4</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction><speed>$4</speed><bullet/></fire>
    </action></repeat>
  </action>

  <!-- $1 shots in direction $2, from speed $3, each $4 faster. -->
  <action label="aimed_line">
    <fire><direction type="aim">$2</direction><speed>$3</speed><bullet/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">$4</speed><bullet/></fire>
    </action></repeat>
  </action>
</bulletml>
