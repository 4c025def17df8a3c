<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gnaw</groupId>
    <artifactId>gnaw-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>gnaw-spark</artifactId>
  <description>Runs a study's trials on Apache Spark. Built only with -Pspark.</description>

  <dependencies>
    <!-- First, so that its Hadoop and SLF4J come before those that the Parquet reader brings. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.gnaw</groupId>
      <artifactId>gnaw-study</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Jackson 3 needs a newer one than Spark would bring. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--add-modules=jdk.incubator.vector -Xmx2g "@${project.basedir}/src/main/jvm.options"</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
