<?xml version="1.0"?>
<!-- One aimed shot in every tick: what the spawn proof counts. -->
<bulletml xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2</speed><bullet/></fire>
        <wait>1</wait>
      </action>
    </repeat>
  </action>
</bulletml>
