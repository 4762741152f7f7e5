<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds the product and the benchmark together, so that nothing has to be installed first. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.offshoot</groupId>
  <artifactId>offshoot-bench-reactor</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <modules>
    <module>../pom.xml</module>
    <module>pom.xml</module>
  </modules>
</project>
