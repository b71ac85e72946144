<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sutler</groupId>
    <artifactId>sutler-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>sutler-runtime</artifactId>
  <description>The activities, a run's session, leases, and the services that every caller goes through.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sutler</groupId>
      <artifactId>sutler-provisioners</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sutler</groupId>
      <artifactId>sutler-terraform</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sutler</groupId>
      <artifactId>sutler-store</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sutler</groupId>
      <artifactId>sutler-workflows</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sutler</groupId>
      <artifactId>sutler-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.temporal</groupId>
      <artifactId>temporal-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-postgresql</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- A build that compiles no tests makes no jar of another module's test helpers. -->
    <profile>
      <id>test-helpers</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.sutler</groupId>
          <artifactId>sutler-base</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>dev.sutler</groupId>
          <artifactId>sutler-terraform</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
