<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.paddock</groupId>
    <artifactId>paddock</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>paddock-views</artifactId>
  <description>One package per screen: a thin view, and a view model that needs no window.</description>

  <properties>
    <!-- JavaFX's map() never passes null to its function, which the check of type arguments cannot know. -->
    <nullaway.generics>false</nullaway.generics>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.paddock</groupId>
      <artifactId>paddock-services</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.paddock</groupId>
      <artifactId>paddock-styles</artifactId>
    </dependency>
    <dependency>
      <groupId>org.controlsfx</groupId>
      <artifactId>controlsfx</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.paddock</groupId>
      <artifactId>paddock-services</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
