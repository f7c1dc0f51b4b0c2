package dev.triglyph.sparql.w3c;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.RDFList;
import org.apache.jena.rdf.model.RDFNode;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.rdf.model.Statement;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.vocabulary.RDF;

/** Finds the tests of the W3C SPARQL suites, which lie beside the project. */
public final class Manifest {
  public static final String MF = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#";

  private static final Map<Path, List<Entry>> READ = new ConcurrentHashMap<>();

  /**
   * One test.
   *
   * @param name its folder and its own name, as "sparql10/basic/base-prefix-1"
   * @param type the local name of its class, as "QueryEvaluationTest"
   */
  public record Entry(String name, String type, Resource resource) {
    public Resource action() {
      return one(resource, MF + "action");
    }

    public Resource result() {
      return one(resource, MF + "result");
    }
  }

  private Manifest() {}

  /**
   * The listed tests whose type matches. Skips the caller if the suites are absent, except in CI.
   */
  public static List<Entry> entries(String typeRegex) {
    Path suites = Path.of(System.getProperty("triglyph.root"), "../shared/w3c/sparql").normalize();
    if (System.getenv("CI") == null) {
      assumeTrue(Files.exists(suites), suites + " is absent");
    }
    assertTrue(Files.exists(suites), suites + " is absent");
    List<Entry> entries =
        READ.computeIfAbsent(suites, Manifest::readAll).stream()
            .filter(entry -> entry.type().matches(typeRegex))
            .toList();
    assertFalse(entries.isEmpty(), "No test is a " + typeRegex);
    return entries;
  }

  /** The value of a property, or null. */
  public static Resource one(Resource subject, String property) {
    return subject.getPropertyResourceValue(subject.getModel().createProperty(property));
  }

  public static List<Resource> all(Resource subject, String property) {
    return subject
        .listProperties(subject.getModel().createProperty(property))
        .mapWith(Statement::getResource)
        .toList();
  }

  /** The content of the file that the resource names. */
  public static String text(Resource file) throws IOException {
    return Files.readString(Path.of(URI.create(file.getURI())));
  }

  private static List<Entry> readAll(Path suites) {
    try (Stream<Path> files = Files.walk(suites)) {
      return files
          .filter(file -> file.getFileName().toString().matches("manifest.*\\.ttl"))
          .sorted()
          .flatMap(file -> read(file, suites.relativize(file.getParent())))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Stream<Entry> read(Path file, Path folder) {
    Model model = RDFParser.source(file).checking(false).toModel();
    return model.listObjectsOfProperty(model.createProperty(MF + "entries")).toList().stream()
        .flatMap(list -> list.as(RDFList.class).asJavaList().stream())
        .map(RDFNode::asResource)
        .filter(test -> test.hasProperty(RDF.type))
        .map(
            test ->
                new Entry(
                    folder.toString().replace('\\', '/')
                        + "/"
                        + test.getURI().replaceAll(".*[#/]", ""),
                    test.getPropertyResourceValue(RDF.type).getLocalName(),
                    test));
  }
}
