<?xml version="1.0"?>
<!-- The scripted tenth of the `bullets` scenario. It steers in every tick, and stays near its start. -->
<bulletml xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <changeSpeed><speed>0.5</speed><term>20</term></changeSpeed>
    <changeDirection><direction type="sequence">5</direction><term>120</term></changeDirection>
  </action>
</bulletml>
