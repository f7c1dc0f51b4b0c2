package dev.triglyph.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.triglyph.Format;
import dev.triglyph.Query;
import dev.triglyph.Triglyph;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.jena.query.QueryExecution;
import org.apache.jena.query.ResultSetFormatter;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.ModelFactory;
import org.apache.jena.riot.RDFDataMgr;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplesTest {
  private static final Path SAMPLES = Path.of(System.getProperty("triglyph.root"), "samples");
  private static final Path CATALOGUE = SAMPLES.resolve("catalogue.ttl");

  @TempDir Path store;

  private List<String> printedBy(Consumer<String[]> program, String lastArgument) {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      program.accept(new String[] {store.toString(), CATALOGUE.toString(), lastArgument});
    } finally {
      System.setOut(original);
    }
    return printed.toString(UTF_8).lines().toList();
  }

  @Test
  void findBooksListsAnAuthorsBooksByYear() {
    assertEquals(
        List.of("1818 Frankenstein", "1826 The Last Man"),
        printedBy(FindBooks::main, "Mary Shelley"));
  }

  @Test
  void lendBookLendsOnce() {
    assertEquals(
        List.of(
            "Lent to card 1: true",
            "Lent to card 2: false",
            "On loan in the earlier snapshot: false",
            "On loan after its return: false"),
        printedBy(LendBook::main, ""));
  }

  @Test
  void theJenaProgramReadsAndQueries() {
    assertEquals(
        List.of("Frankenstein is by Mary Shelley", "70 books"), printedBy(JenaProgram::main, ""));
  }

  @Test
  void everyLinkInTheCatalogueLeadsSomewhere() {
    try (Triglyph library = Triglyph.open(store)) {
      library.load(CATALOGUE);
      String dangling =
          "ASK { ?s ?p ?o FILTER (isIRI(?o) && STRSTARTS(STR(?o), 'https://example.org/'))"
              + " FILTER NOT EXISTS { ?o a ?type } }";
      assertFalse(library.query(dangling).ask());
    }
  }

  @Test
  void eachQueryHasAnAnswerAndItIsJenas() throws IOException {
    Model reference = RDFDataMgr.loadModel(CATALOGUE.toUri().toString());
    try (Triglyph library = Triglyph.open(store);
        Stream<Path> files = Files.list(SAMPLES.resolve("queries"))) {
      library.load(CATALOGUE);
      for (Path file : files.toList()) {
        String text = Files.readString(file);
        try (QueryExecution jena = QueryExecution.model(reference).query(text).build()) {
          assertSameAnswer(jena, library.query(text), file.toString());
        }
      }
    }
  }

  @Test
  void theReadmesProgramRunsAsWritten() throws Exception {
    String readme = Files.readString(SAMPLES.resolveSibling("README.md"));
    int start = readme.indexOf("```java\n") + "```java\n".length();
    Files.writeString(
        store.resolve("Example.java"), readme.substring(start, readme.indexOf("```", start)));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process program =
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), "Example.java")
            .directory(store.toFile())
            .redirectError(store.resolve("errors").toFile())
            .start();
    List<String> printed = program.inputReader().readAllLines();
    assertEquals(0, program.waitFor(), Files.readString(store.resolve("errors")));
    assertEquals(List.of("Emma"), printed);
  }

  private static void assertSameAnswer(QueryExecution jena, Query query, String name) {
    boolean rows = query.form() == Query.Form.SELECT;
    ByteArrayOutputStream actual = new ByteArrayOutputStream();
    assertTrue(query.write(rows ? Format.CSV : Format.TURTLE, actual) > 0, name);
    if (rows) {
      ByteArrayOutputStream expected = new ByteArrayOutputStream();
      ResultSetFormatter.outputAsCSV(expected, jena.execSelect());
      assertEquals(expected.toString(UTF_8), actual.toString(UTF_8), name);
    } else {
      Model triples = ModelFactory.createDefaultModel();
      triples.read(new ByteArrayInputStream(actual.toByteArray()), null, "TTL");
      assertTrue(jena.execConstruct().isIsomorphicWith(triples), name);
    }
  }
}
