<?xml version="1.0"?>
<!-- A jet of ink at the ship, which slows and spreads into a blot. -->
<bulletml>
  <action label="top">
    <actionRef label="aimed_spore_ink_arc">
      <param>3 + 4 * $rank</param><param>0</param><param>30 + 20 * $rank</param><param>3</param><param>0.9 + 0.5 * $rank</param>
    </actionRef>
    <actionRef label="aimed_spore_ink_arc">
      <param>2 + 4 * $rank</param><param>0</param><param>15 + 25 * $rank</param><param>2.3</param><param>0.9 + 0.5 * $rank</param>
    </actionRef>
  </action>

  <!-- $1 is the speed that it slows to. -->
  <bullet label="spore_ink"><action>
    <changeSpeed><speed>$1</speed><term>45</term></changeSpeed>
  </action></bullet>

  <!-- $1 shots about direction $2, over $3 degrees, at speed $4. The rest go to the bullet. -->
  <action label="aimed_spore_ink_arc">
    <fire>
      <direction type="aim">$2 - $3 / 2</direction>
      <speed>$4</speed>
      <bulletRef label="spore_ink"><param>$5</param></bulletRef>
    </fire>
    <repeat><times>$1 - 1</times><action>
      <fire>
        <direction type="sequence">$3 / ($1 - $1 % 1 - 1)</direction>
        <speed>$4</speed>
        <bulletRef label="spore_ink"><param>$5</param></bulletRef>
      </fire>
    </action></repeat>
  </action>
</bulletml>
