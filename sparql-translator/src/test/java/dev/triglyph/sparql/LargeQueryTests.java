package dev.triglyph.sparql;

import static dev.triglyph.sparql.ParsingTests.repeat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.triglyph.tables.term.Quad;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Queries as programs write them, long but within the limits. */
class LargeQueryTests {
  private static final TestStore STORE = TestStore.of(":a :p :a ; :n 1 . :b :n 2 .");

  @AfterAll
  static void closeStore() {
    STORE.close();
  }

  private static void assertRows(int expected, String group) {
    assertEquals(expected, STORE.answer("SELECT ?s { " + group + " }").rows().size());
  }

  @Test
  void aUnionOfTenThousandBranches() {
    assertRows(5000, repeat(10_000, " UNION ", i -> "{ ?s :n " + i % 4 + " }"));
  }

  @Test
  void aStarOfTwoThousandPatterns() {
    assertRows(2, repeat(2000, " . ", i -> "?s :n ?n" + i));
  }

  @Test
  void aChainOfTwoThousandPatterns() {
    assertRows(1, "?s :p ?v0 . " + repeat(1999, " . ", i -> "?v" + i + " :p ?v" + (i + 1)));
  }

  @Test
  void aPathOfAThousandStepsOrChoices() {
    assertRows(1, "?s " + repeat(1000, "/", _ -> ":p") + " :a");
    assertRows(1, "?s (" + repeat(1000, "|", i -> ":p" + i) + "|:p)+ :a");
  }

  @Test
  void aClosureOverALongCycleWithBranches() {
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      quads.add(new Quad(Rdf.iri("n" + i), Rdf.iri("p"), Rdf.iri("n" + (i + 1) % 20_000), null));
      quads.add(new Quad(Rdf.iri("n" + i), Rdf.iri("q"), Rdf.iri("n" + i * 7 % 20_000), null));
    }
    try (TestStore store = new TestStore(quads, TestStore.Layout.BASE, 0)) {
      for (String path : List.of(":p+", "^:p*", "(:p|:q)+", "(:p/:q?)*")) {
        assertEquals(
            List.of("c=20000"),
            store.answer("SELECT (COUNT(*) AS ?c) { :n1 " + path + " ?o }").lines());
      }
    }
  }

  @Test
  void twentyThousandAlternativesOrConditions() {
    assertRows(1, "?s :n ?n FILTER (" + repeat(20_000, " || ", i -> "?n = " + (i + 2)) + ")");
    assertRows(1, "?s :n ?n FILTER (" + repeat(20_000, " && ", i -> "?n != " + (i + 2)) + ")");
    assertRows(1, "?s :n ?n FILTER (?n IN (" + repeat(20_000, ", ", i -> "" + (i + 2)) + "))");
  }

  @Test
  void aValuesBlockOfAHundredThousandRows() {
    assertRows(
        1, "VALUES (?s ?n) { " + repeat(100_000, " ", i -> "(:a " + i + ")") + " } ?s :n ?n");
  }

  @Test
  void operatorsNestedAlmostToTheLimit() {
    assertRows(2, "?s :n ?n " + repeat(490, " ", i -> "OPTIONAL { ?s :p ?o" + i + " }"));
    assertRows(
        2,
        "?s :n ?n0 "
            + repeat(490, " ", i -> "BIND (?n" + i + " + 1 AS ?n" + (i + 1) + ")")
            + " FILTER (?n490 > 0)");
    assertRows(2, "?s :n ?n " + "OPTIONAL { ?s :p ?o ".repeat(240) + "}".repeat(240));
    assertRows(2, "{ SELECT ?s { ".repeat(160) + "?s :n ?n" + " } }".repeat(160));
    assertRows(1, "?s :n ?n " + "FILTER EXISTS { ?s :p ?o ".repeat(160) + "}".repeat(160));
    assertRows(1, "?s :n ?n FILTER (" + "(1 + ".repeat(490) + "?n" + ")".repeat(490) + " = 491)");
  }
}
