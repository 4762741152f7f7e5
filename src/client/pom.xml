<?xml version="1.0" encoding="UTF-8"?>
<!-- Installed with the client jar, so that its users inherit none of the server's dependencies. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.offshoot</groupId>
  <artifactId>offshoot-client</artifactId>
  <version>${project.version}</version>

  <name>Offshoot client</name>
  <description>Calls an Offshoot server over REST.</description>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
  </dependencies>
</project>
