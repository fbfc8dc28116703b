<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mullion</groupId>
    <artifactId>mullion-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mullion-checkpoint</artifactId>
  <name>Mullion checkpoints</name>
  <description>Checkpoint folders, and codecs for users' classes.</description>

  <properties>
    <library.skip>false</library.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.mullion</groupId>
      <artifactId>mullion-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
      <version>5.7.1</version>
    </dependency>
    <!-- A file system that can fill up. -->
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <version>1.3.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- From Java 24 on, Kryo reaches fields by reflection. The stored bytes must be the same. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>without-unsafe</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>KryoCodecsTest</include>
                <include>FixturesTest</include>
              </includes>
              <reportNameSuffix>without-unsafe</reportNameSuffix>
              <systemPropertyVariables>
                <kryo.unsafe>false</kryo.unsafe>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
