<?xml version="1.0" encoding="UTF-8"?>
<!-- ManagedLiberty prepares the server and sets the liberty.* properties. -->
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <container qualifier="liberty" default="true">
    <configuration>
      <property name="wlpHome">${liberty.home}</property>
      <property name="usrDir">${liberty.user}</property>
      <property name="serverName">${liberty.name}</property>
      <property name="httpPort">${liberty.port}</property>
      <property name="serverStartTimeout">300</property>
      <property name="serverStopTimeout">120</property>
      <property name="appDeployTimeout">300</property>
      <property name="outputToConsole">false</property>
    </configuration>
  </container>
</arquillian>
