<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.triglyph</groupId>
    <artifactId>triglyph-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>triglyph-samples</artifactId>
  <description>A small catalogue, its queries, and example programs</description>

  <dependencies>
    <dependency>
      <groupId>dev.triglyph</groupId>
      <artifactId>triglyph-embedded-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
