<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.triglyph</groupId>
    <artifactId>triglyph-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>triglyph-http-endpoint</artifactId>
  <description>The SPARQL protocols over HTTP</description>

  <properties>
    <rdf4j.version>5.2.1</rdf4j.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.triglyph</groupId>
      <artifactId>triglyph-embedded-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.undertow</groupId>
      <artifactId>undertow-core</artifactId>
      <version>2.4.4.Final</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.triglyph</groupId>
      <artifactId>triglyph-sparql-translator</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.rdf4j</groupId>
      <artifactId>rdf4j-repository-sparql</artifactId>
      <version>${rdf4j.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.rdf4j</groupId>
      <artifactId>rdf4j-rio-turtle</artifactId>
      <version>${rdf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
