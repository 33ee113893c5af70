<?xml version="1.0"?>
<!-- A spine sheds a quill, which stops, turns and flies at the ship. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">180</direction><speed>1.6</speed><bulletRef label="needle_quill"/></fire>
  </action>

  <bullet label="needle_quill"><action>
    <changeSpeed><speed>0.1</speed><term>30</term></changeSpeed>
    <wait>30</wait>
    <changeDirection><direction type="aim">0</direction><term>12</term></changeDirection>
    <wait>20</wait>
    <changeSpeed><speed>1.9 + $rank</speed><term>20</term></changeSpeed>
  </action></bullet>
</bulletml>
