<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mullion</groupId>
    <artifactId>mullion-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mullion-sketches</artifactId>
  <name>Mullion sketches</name>
  <description>Distinct counts and quantiles in bounded memory.</description>

  <properties>
    <library.skip>false</library.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.mullion</groupId>
      <artifactId>mullion-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.dynatrace.hash4j</groupId>
      <artifactId>hash4j</artifactId>
      <version>0.31.0</version>
    </dependency>
    <dependency>
      <groupId>com.datadoghq</groupId>
      <artifactId>sketches-java</artifactId>
      <version>0.8.3</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- DDSketch's jar has no module name that a descriptor could require. -->
            <manifestEntries>
              <Automatic-Module-Name>io.mullion.sketches</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
