package dev.triglyph.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Presents a race as Markdown and charts. */
public final class Report {
  private static final String ABSENT = "-";

  private final RaceResult race;

  public Report(RaceResult race) {
    this.race = race;
  }

  /** Writes {@code PREFIX.md}, {@code PREFIX.svg} and {@code PREFIX-queries.svg}. */
  public void write(Path prefix) throws IOException {
    Files.writeString(Path.of(prefix + ".md"), markdown());
    Files.writeString(Path.of(prefix + ".svg"), SummaryChart.draw(race));
    Files.writeString(Path.of(prefix + "-queries.svg"), QueryChart.draw(race));
  }

  public String markdown() {
    List<String> parts = new ArrayList<>();
    String setting = race.setting();
    if (setting != null) {
      parts.add(Table.escape(setting) + "\n");
    }
    parts.add(summary().toString());
    parts.add(
        "A group of queries is the geometric mean of their times. Each query, in milliseconds:\n");
    parts.add(queries().toString());
    parts.add(notes());
    return String.join("\n", parts);
  }

  private Table summary() {
    List<String> header = new ArrayList<>(List.of(""));
    race.names().forEach(name -> header.add(RaceResult.title(name)));
    race.peers().forEach(peer -> header.add("Lead over " + RaceResult.title(peer)));
    Table table = new Table(header);
    for (Measure measure : Measure.of(race)) {
      List<String> row = new ArrayList<>(List.of(measure.title() + ", " + measure.unit()));
      for (String name : race.names()) {
        row.add(measure.value(name).map(Figures::number).orElse(ABSENT));
      }
      for (String peer : race.peers()) {
        row.add(measure.ratio(race.leader(), peer).map(Figures::times).orElse(ABSENT));
      }
      table.add(row);
    }
    return table;
  }

  private Table queries() {
    List<String> header = new ArrayList<>(List.of("Query"));
    race.names().forEach(name -> header.add(RaceResult.title(name)));
    race.names().forEach(name -> header.add(RaceResult.title(name) + ", first run"));
    Table table = new Table(header);
    for (String query : race.queries()) {
      List<String> row = new ArrayList<>(List.of(query));
      race.names().forEach(name -> row.add(median(race.timing(name, query))));
      race.names().forEach(name -> row.add(milliseconds(race.timing(name, query).first())));
      table.add(row);
    }
    return table;
  }

  private static String median(Timing timing) {
    if (timing.error() == null) {
      return milliseconds(timing.seconds());
    }
    return timing.seconds() == null ? "failed" : "over " + milliseconds(timing.seconds());
  }

  private static String milliseconds(@Nullable Double seconds) {
    return seconds == null ? ABSENT : Figures.number(seconds * 1e3);
  }

  /** What a reader must know beside the times: failures, disagreements and losses. */
  private String notes() {
    List<String> notes = new ArrayList<>();
    int agreed = 0;
    for (String query : race.queries()) {
      Map<String, String> answers = new LinkedHashMap<>();
      for (String name : race.names()) {
        Timing timing = race.timing(name, query);
        if (timing.answer() != null) {
          answers.put(RaceResult.title(name), timing.answer());
        } else if (timing.error() != null) {
          notes.add(RaceResult.title(name) + " failed on " + query + ": " + timing.error());
        }
      }
      if (Set.copyOf(answers.values()).size() > 1) {
        notes.add(
            "The answers to "
                + query
                + " differ (rows:digest): "
                + answers.entrySet().stream()
                    .map(answer -> answer.getKey() + " " + answer.getValue())
                    .collect(Collectors.joining(", ")));
      } else if (answers.size() > 1) {
        agreed++;
      }
    }
    notes.addFirst(
        race.peers().isEmpty()
            ? "With one engine, no answers were compared"
            : "The answers agree on " + agreed + " of " + race.queries().size() + " queries");
    for (String peer : race.peers()) {
      List<String> lost = race.queries().stream().filter(query -> isFaster(peer, query)).toList();
      notes.add(
          RaceResult.title(race.leader())
              + " is slower than "
              + RaceResult.title(peer)
              + " on "
              + (lost.isEmpty() ? "no query" : String.join(", ", lost)));
    }
    return notes.stream()
        .map(note -> "- " + Table.escape(note) + ".\n")
        .collect(Collectors.joining());
  }

  private boolean isFaster(String peer, String query) {
    Double ours = race.timing(race.leader(), query).seconds();
    Double theirs = race.timing(peer, query).seconds();
    return ours != null && theirs != null && theirs < ours;
  }
}
