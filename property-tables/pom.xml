<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.triglyph</groupId>
    <artifactId>triglyph-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>triglyph-property-tables</artifactId>
  <description>Terms, ids, the dictionary and the sorted tables, read and written</description>

  <dependencies>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
    </dependency>
  </dependencies>
</project>
