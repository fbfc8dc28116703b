<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mullion</groupId>
    <artifactId>mullion-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mullion-connect</artifactId>
  <name>Mullion connectors</name>
  <description>Sources, sinks, the runner that joins them to a job, and files.</description>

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
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Linking each concatenation at run time is a noticeable share of start-up. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
