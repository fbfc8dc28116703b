<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mullion</groupId>
    <artifactId>mullion-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mullion-core</artifactId>
  <name>Mullion core</name>
  <description>The API, the planner, the window algorithms and the heap host.</description>

  <properties>
    <library.skip>false</library.skip>
  </properties>

  <build>
    <plugins>
      <!-- The jar stays under 500 KB. Stack traces keep their lines, and the source jar has the variables' names. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <debuglevel>source,lines</debuglevel>
          <compilerArgs combine.children="append">
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Users never see these packages, and our own null checks go by package name. -->
          <excludes>
            <exclude>io/mullion/internal/**/package-info.class</exclude>
          </excludes>
          <archive>
            <addMavenDescriptor>false</addMavenDescriptor>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <version>3.7.0</version>
            <executions>
              <execution>
                <id>size</id>
                <phase>package</phase>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <rules>
                    <requireFilesSize>
                      <message>mullion-core must stay under 500 KB. Move code to another module, or remove some.</message>
                      <maxsize>512000</maxsize>
                      <files>
                        <file>${project.build.directory}/${project.build.finalName}.jar</file>
                      </files>
                    </requireFilesSize>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
