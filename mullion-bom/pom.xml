<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mullion</groupId>
    <artifactId>mullion-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mullion-bom</artifactId>
  <packaging>pom</packaging>
  <name>Mullion bill of materials</name>
  <description>Gives all of Mullion's libraries one version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.mullion</groupId>
        <artifactId>mullion-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mullion</groupId>
        <artifactId>mullion-checkpoint</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mullion</groupId>
        <artifactId>mullion-connect</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mullion</groupId>
        <artifactId>mullion-kafka</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mullion</groupId>
        <artifactId>mullion-rocksdb</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mullion</groupId>
        <artifactId>mullion-sketches</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mullion</groupId>
        <artifactId>mullion-flink</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mullion</groupId>
        <artifactId>mullion-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Installs this pom without its parent, whose versions of JUnit and the like would otherwise become the user's. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.8.0</version>
        <configuration>
          <updatePomFile>true</updatePomFile>
          <outputDirectory>${project.build.directory}</outputDirectory>
          <pomElements>
            <name>keep</name>
            <description>keep</description>
            <dependencyManagement>keep</dependencyManagement>
            <dependencies>remove</dependencies>
          </pomElements>
        </configuration>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
