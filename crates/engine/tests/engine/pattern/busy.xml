<?xml version="1.0"?>
<bulletml>
  <action label="top1">
    <repeat>
      <times>20</times>
      <actionRef label="volley"><param>2 + $rank * 2</param><param>$rand * 360</param></actionRef>
    </repeat>
  </action>
  <action label="top2">
    <changeSpeed><speed>0.5</speed><term>30</term></changeSpeed>
    <wait>5</wait>
    <fire><bullet label="needle"/></fire>
    <actionRef label="top2"/>
  </action>
  <action label="volley">
    <repeat>
      <times>$1</times>
      <action><fireRef label="seed"><param>360 / $1</param><param>$2 % 7</param></fireRef></action>
    </repeat>
    <wait>4</wait>
  </action>
  <fire label="seed">
    <direction type="sequence">$1</direction>
    <bulletRef label="orb"><param>$2 * 0.123</param></bulletRef>
  </fire>
  <bullet label="orb">
    <speed>1 + $1</speed>
    <action>
      <changeDirection><direction type="aim">0</direction><term>6</term></changeDirection>
      <accel><horizontal>$1</horizontal><vertical type="sequence">0.1</vertical><term>5</term></accel>
    </action>
    <action>
      <wait>4 / (1 - $1 / 2)</wait>
      <fire><direction type="relative">30</direction><speed type="relative">-0.2</speed><bullet/></fire>
      <vanish/>
    </action>
  </bullet>
</bulletml>
