<?xml version="1.0"?>
<!-- Fires nothing. A gun with this pattern only sets the clip of its carrier, which keeps a light in step with its
     body. -->
<bulletml>
  <action label="top">
    <wait>1</wait>
  </action>
</bulletml>
