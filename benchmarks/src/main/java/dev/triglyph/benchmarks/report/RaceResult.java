package dev.triglyph.benchmarks.report;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All figures of one race, as its JSON file holds them.
 *
 * @param engines by name; the others are compared with the first
 * @param setting the data and the machine, in words
 */
@JsonIgnoreProperties(value = "ratios", allowGetters = true)
public record RaceResult(Map<String, EngineResult> engines, @Nullable String setting) {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
          .build();

  public RaceResult {
    if (engines == null || engines.isEmpty()) {
      throw new IllegalArgumentException("A race needs at least one engine");
    }
  }

  public static RaceResult read(Path file) throws IOException {
    try {
      return JSON.readValue(file.toFile(), RaceResult.class);
    } catch (JacksonException malformed) {
      throw new IOException(
          file + " is not the JSON of a race: " + malformed.getOriginalMessage(), malformed);
    }
  }

  public void write(Path file) throws IOException {
    JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), this);
  }

  /** For each peer, how many times better the first engine is at each measure. */
  @JsonProperty
  public Map<String, Map<String, Double>> ratios() {
    Map<String, Map<String, Double>> ratios = new LinkedHashMap<>();
    List<Measure> measures = Measure.of(this);
    for (String peer : peers()) {
      Map<String, Double> byMeasure = new LinkedHashMap<>();
      for (Measure measure : measures) {
        measure.ratio(leader(), peer).ifPresent(ratio -> byMeasure.put(measure.key(), ratio));
      }
      ratios.put(peer, byMeasure);
    }
    return ratios;
  }

  /**
   * The queries that Triglyph failed, or answered unlike Jena or, lacking Jena's answer, Virtuoso.
   */
  public List<String> wrongAnswers() {
    return engines.containsKey("triglyph")
        ? queries().stream().filter(this::isWrong).toList()
        : List.of();
  }

  private boolean isWrong(String query) {
    String ours = timing("triglyph", query).answer();
    String expected = timing("jena", query).answer();
    if (expected == null) {
      expected = timing("virtuoso", query).answer();
    }
    return ours == null || expected != null && !expected.equals(ours);
  }

  List<String> names() {
    return List.copyOf(engines.keySet());
  }

  String leader() {
    return names().getFirst();
  }

  List<String> peers() {
    return names().subList(1, engines.size());
  }

  List<String> queries() {
    return engines.values().stream()
        .flatMap(engine -> engine.queries().keySet().stream())
        .distinct()
        .toList();
  }

  Timing timing(String engine, String query) {
    EngineResult result = engines.get(engine);
    Timing timing = result == null ? null : result.queries().get(query);
    return timing == null ? new Timing(null, null, null, null) : timing;
  }

  /** The group of a query is its name up to the first slash. */
  static String groupOf(String query) {
    return query.split("/", 2)[0];
  }

  /** An engine's name as it is shown. */
  static String title(String engine) {
    return engine.substring(0, 1).toUpperCase(Locale.ROOT) + engine.substring(1);
  }
}
