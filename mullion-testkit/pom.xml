<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mullion</groupId>
    <artifactId>mullion-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mullion-testkit</artifactId>
  <name>Mullion test kit</name>
  <description>Tests assigners, triggers, evictors and functions, with any test framework.</description>

  <properties>
    <library.skip>false</library.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.mullion</groupId>
      <artifactId>mullion-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.mullion</groupId>
      <artifactId>mullion-checkpoint</artifactId>
    </dependency>
    <dependency>
      <groupId>io.mullion</groupId>
      <artifactId>mullion-connect</artifactId>
    </dependency>
    <dependency>
      <groupId>io.mullion</groupId>
      <artifactId>mullion-sketches</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
