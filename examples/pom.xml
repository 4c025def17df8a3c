<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <!-- The parent gives this example Gnaw's formatter, checks and test libraries. Your project does not need it. -->
  <parent>
    <groupId>dev.gnaw</groupId>
    <artifactId>gnaw-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>gnaw-example</artifactId>
  <description>Audits a graph with an attack and a model of its own. Run mvn install in the folder above first.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gnaw</groupId>
      <artifactId>gnaw-io</artifactId>
      <version>0.2.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>--add-modules=jdk.incubator.vector</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>dev.gnaw.example.OwnAudit</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
