<?xml version="1.0" encoding="UTF-8"?>
<server description="Liberty's own tools on the standalone server">
  <featureManager>
    <feature>adminCenter-1.0</feature>
    <!-- Idle until OTEL_SDK_DISABLED=false. -->
    <feature>mpTelemetry-2.1</feature>
  </featureManager>

  <!-- Telemetry brings Liberty's own counters, which would cost every request. A blank has none. -->
  <monitor filter=" "/>

  <!-- Admin Center can read secrets and edit any configuration, so no other role gets in. -->
  <administrator-role>
    <group>admin</group>
  </administrator-role>
  <remoteFileAccess>
    <writeDir>${server.config.dir}</writeDir>
    <writeDir>${offshoot.data}/users.xml</writeDir>
  </remoteFileAccess>
</server>
