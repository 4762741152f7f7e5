<?xml version="1.0" encoding="UTF-8"?>
<server description="What the Offshoot module needs from any server">
  <featureManager>
    <feature>appSecurity-5.0</feature>
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>enterpriseBeansLite-4.0</feature>
    <feature>jdbc-4.3</feature>
    <feature>jndi-1.0</feature>
    <feature>jsonb-3.0</feature>
    <feature>jsonp-2.1</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
    <feature>restfulWS-3.1</feature>
  </featureManager>

  <!-- Refuse a one-phase resource beside an XA one, and settle in-doubt work at start. -->
  <transaction acceptHeuristicHazard="false" recoverOnStartup="true"/>
</server>
