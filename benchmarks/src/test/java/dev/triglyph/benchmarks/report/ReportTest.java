package dev.triglyph.benchmarks.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String RACE =
      """
      {"engines": {
        "triglyph": {"load_seconds": 2, "disk_bytes": 1000000, "throughput": {"16": 900}, "queries": {
          "bulk/a": {"seconds": 0.001, "first": 0.003, "answer": "1:a"},
          "bulk/<b>|&": {"seconds": 0.004, "answer": "2:b"},
          "bulk/c": {"seconds": 1, "answer": "3:c"},
          "other/d": {"error": "500"}}},
        "virtuoso": {"load_seconds": 3, "disk_bytes": 2000000, "queries": {
          "bulk/a": {"seconds": 0.002, "answer": "1:x"},
          "bulk/<b>|&": {"seconds": 0.004, "answer": "2:b"},
          "bulk/c": {"seconds": 0.5, "answer": "3:c"},
          "other/d": {"seconds": 1, "answer": "4:d"}}},
        "jena": {"load_seconds": 10, "disk_bytes": 8000000, "throughput": {"16": 300}, "queries": {
          "bulk/a": {"seconds": 0.002, "answer": "1:a"},
          "bulk/<b>|&": {"seconds": 0.032, "answer": "2:x"},
          "bulk/c": {"error": "400"},
          "other/d": {"seconds": 30, "error": "503"}}}},
       "ratios": {"jena": {"load": 0}}}
      """;

  @TempDir Path folder;

  @Test
  void ratiosAreGeometricMeansOverTheQueriesThatBothAnswered() throws IOException {
    Map<String, Double> ratios = race().ratios().get("jena");
    assertEquals(List.of("load", "disk", "bulk", "clients-16"), List.copyOf(ratios.keySet()));
    assertEquals(5, ratios.get("load"), 1e-9);
    assertEquals(8, ratios.get("disk"), 1e-9);
    assertEquals(4, ratios.get("bulk"), 1e-9);
    assertEquals(3, ratios.get("clients-16"), 1e-9);
  }

  @Test
  void jenaDecidesWhatIsWrongAndFailureIsWrong() throws IOException {
    assertEquals(List.of("bulk/<b>|&", "other/d"), race().wrongAnswers());
  }

  @Test
  void jsonIsReadBackAsWritten() throws IOException {
    Path copy = folder.resolve("copy.json");
    race().write(copy);
    assertEquals(race(), RaceResult.read(copy));
    assertTrue(Files.readString(copy).contains("\"ratios\""));
  }

  @Test
  void markdownShowsLeadsLossesAndFailures() throws IOException {
    String markdown = new Report(race()).markdown().replaceAll(" +", " ");
    for (String expected :
        List.of(
            "| Load, s | 2.00 | 3.00 | 10.0 | 1.50× | 5.00× |",
            "| other/d | failed | 1,000 | over 30,000 |",
            "| bulk/\\<b>\\|\\& | 4.00 |",
            "Triglyph is slower than Virtuoso on bulk/c.",
            "The answers to bulk/a differ",
            "The answers agree on 1 of 4 queries")) {
      assertTrue(markdown.contains(expected), expected + " is not in\n" + markdown);
    }
  }

  @Test
  void chartsAreWellFormedWhateverTheNames() throws Exception {
    new Report(race()).write(folder.resolve("race"));
    assertTrue(textOf("race.svg").contains("10.0 s (5.00×)"));
    assertTrue(textOf("race-queries.svg").contains("bulk/<b>|&"));
  }

  private String textOf(String chart) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(folder.resolve(chart).toFile())
        .getDocumentElement()
        .getTextContent();
  }

  private RaceResult race() throws IOException {
    return RaceResult.read(Files.writeString(folder.resolve("race.json"), RACE));
  }
}
