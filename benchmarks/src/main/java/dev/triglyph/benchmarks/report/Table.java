package dev.triglyph.benchmarks.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A Markdown table whose columns line up, so that it reads as well on a terminal. */
public final class Table {
  private static final Pattern MARKUP = Pattern.compile("[\\\\|<*`\\[&]|\\b_|_\\b");

  private final List<List<String>> rows = new ArrayList<>();

  public Table(List<String> header) {
    add(header);
  }

  public Table(String... header) {
    add(header);
  }

  public void add(String... cells) {
    add(List.of(cells));
  }

  public void add(List<String> cells) {
    rows.add(cells.stream().map(Table::escape).toList());
  }

  static String escape(String text) {
    return MARKUP.matcher(text.replaceAll("\\s+", " ")).replaceAll("\\\\$0");
  }

  /** The first column is set left, and the others right. */
  @Override
  public String toString() {
    int[] widths = new int[rows.getFirst().size()];
    Arrays.setAll(
        widths,
        column ->
            Math.max(
                3, rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow()));
    List<List<String>> lines = new ArrayList<>(rows);
    lines.add(
        1,
        IntStream.range(0, widths.length)
            .mapToObj(column -> "-".repeat(widths[column] - 1) + (column == 0 ? "-" : ":"))
            .toList());
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      for (int column = 0; column < widths.length; column++) {
        String cell = line.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        text.append("| ").append(column == 0 ? cell + padding : padding + cell).append(' ');
      }
      text.append("|\n");
    }
    return text.toString();
  }
}
