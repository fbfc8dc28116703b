<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.mullion</groupId>
    <artifactId>mullion-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>mullion-table</artifactId>
  <name>Mullion tables</name>
  <description>The command's readers, column batches, aggregates and writers. It has no public API.</description>

  <dependencies>
    <dependency>
      <groupId>io.mullion</groupId>
      <artifactId>mullion-connect</artifactId>
    </dependency>
    <dependency>
      <groupId>io.mullion</groupId>
      <artifactId>mullion-sketches</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.23.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-column</artifactId>
      <version>1.18.2</version>
    </dependency>
    <!-- Kafka's client brings the same two. -->
    <dependency>
      <groupId>org.xerial.snappy</groupId>
      <artifactId>snappy-java</artifactId>
      <version>1.1.10.7</version>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <version>1.11.2</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>1.7.36</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>1.5.6.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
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
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <!-- Jazzer would instrument the other tests too. -->
              <classpathDependencyExcludes>com.code-intelligence:*</classpathDependencyExcludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>slow</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <!-- Replays the corpus, or fuzzes if JAZZER_FUZZ=1 is in the environment. -->
              <execution>
                <id>fuzz</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <test>ScannerFuzz</test>
                  <systemPropertyVariables>
                    <!-- Only the fast path guides the fuzzer. Tracing the rest would make it many times slower. -->
                    <jazzer.instrument>io.mullion.table.csv.CsvScanner,io.mullion.table.json.JsonScanner,io.mullion.table.input.ChunkScanner,io.mullion.table.input.PlainConverter,io.mullion.table.input.SameDayTimes,io.mullion.table.input.ByteDictionary,io.mullion.table.value.**</jazzer.instrument>
                  </systemPropertyVariables>
                </configuration>
              </execution>
              <execution>
                <id>fuzz-expressions</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <test>ExpressionFuzz</test>
                  <systemPropertyVariables>
                    <jazzer.instrument>io.mullion.table.expr.**,io.mullion.table.plan.**</jazzer.instrument>
                  </systemPropertyVariables>
                </configuration>
              </execution>
              <!-- The sizes of chunks and dictionaries follow the heap. -->
              <execution>
                <id>small-heap</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <test>PlainRowsTest#rows*</test>
                  <argLine>${test.quiet} -Xmx48m -Dinputs=200</argLine>
                  <reportNameSuffix>small-heap</reportNameSuffix>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
