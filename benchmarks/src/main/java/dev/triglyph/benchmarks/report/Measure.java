package dev.triglyph.benchmarks.report;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One line of a race's summary.
 *
 * @param values for each engine that has one, its figures by what was measured; one, or one a query
 */
record Measure(
    String key,
    String title,
    String unit,
    boolean moreIsBetter,
    Map<String, Map<String, Double>> values) {

  static List<Measure> of(RaceResult race) {
    Map<String, Measure> measures = new LinkedHashMap<>();
    race.engines()
        .forEach(
            (name, engine) -> {
              add(measures, "load", "Load", "s", false).put(name, "", engine.loadSeconds());
              add(measures, "disk", "Disk", "MB", false).put(name, "", engine.diskBytes() / 1e6);
            });
    for (String query : race.queries()) {
      String group = RaceResult.groupOf(query);
      for (String name : race.names()) {
        Double seconds = race.timing(name, query).seconds();
        if (seconds != null) {
          add(measures, group, group + " queries", "ms", false).put(name, query, seconds * 1e3);
        }
      }
    }
    race.engines()
        .forEach(
            (name, engine) -> {
              Map<Integer, Double> throughput = engine.throughput();
              if (throughput != null) {
                throughput.forEach(
                    (clients, rate) ->
                        add(
                                measures,
                                "clients-" + clients,
                                "Look-ups from " + Figures.clients(clients),
                                "per s",
                                true)
                            .put(name, "", rate));
              }
            });
    return List.copyOf(measures.values());
  }

  private static Measure add(
      Map<String, Measure> measures, String key, String title, String unit, boolean moreIsBetter) {
    return measures.computeIfAbsent(
        key, _ -> new Measure(key, title, unit, moreIsBetter, new LinkedHashMap<>()));
  }

  private void put(String engine, String part, double value) {
    values.computeIfAbsent(engine, _ -> new LinkedHashMap<>()).put(part, value);
  }

  /** The geometric mean over the parts that all engines have, so that their values compare. */
  Optional<Double> value(String engine) {
    return mean(engine, values.keySet());
  }

  /** How many times better one engine is than another, over the parts that both have. */
  Optional<Double> ratio(String engine, String peer) {
    List<String> both = List.of(engine, peer);
    return mean(engine, both)
        .flatMap(
            ours -> mean(peer, both).map(theirs -> moreIsBetter ? ours / theirs : theirs / ours));
  }

  private Optional<Double> mean(String engine, Collection<String> compared) {
    List<Double> shared =
        partsOf(engine).entrySet().stream()
            .filter(
                part ->
                    compared.stream().allMatch(other -> partsOf(other).containsKey(part.getKey())))
            .map(Map.Entry::getValue)
            .toList();
    return shared.isEmpty() ? Optional.empty() : Optional.of(Figures.geometricMean(shared));
  }

  private Map<String, Double> partsOf(String engine) {
    return values.getOrDefault(engine, Map.of());
  }
}
