package dev.triglyph.benchmarks.report;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A row for each query, with a marker for each engine on a logarithmic scale of time. */
final class QueryChart {
  private static final int LEFT = 310;
  private static final int RIGHT = Svg.WIDTH - 2 * Svg.MARGIN;
  private static final int TOP = 68;
  private static final int ROW_HEIGHT = 19;

  private final Svg svg = new Svg();
  private final RaceResult race;
  private final int lowestPower;
  private final int highestPower;

  private QueryChart(RaceResult race) {
    this.race = race;
    double[] powers =
        race.engines().values().stream()
            .flatMap(engine -> engine.queries().values().stream())
            .flatMap(timing -> Stream.ofNullable(timing.seconds()))
            .mapToDouble(Math::log10)
            .toArray();
    lowestPower = (int) Math.floor(Arrays.stream(powers).min().orElse(0));
    highestPower = (int) Math.floor(Arrays.stream(powers).max().orElse(0)) + 1;
  }

  static String draw(RaceResult race) {
    return new QueryChart(race).drawAll();
  }

  private String drawAll() {
    List<String> queries = race.queries();
    int bottom = TOP + queries.size() * ROW_HEIGHT;
    for (int row = 0; row < queries.size(); row += 2) {
      svg.box(
          Svg.MARGIN - 4,
          TOP + row * ROW_HEIGHT,
          Svg.WIDTH - 2 * Svg.MARGIN + 8,
          ROW_HEIGHT,
          "band");
    }
    legend();
    axis(bottom);
    for (int row = 0; row < queries.size(); row++) {
      query(queries.get(row), TOP + (row + 0.5) * ROW_HEIGHT);
    }
    return svg.finish("The median time of each query on each engine", bottom + 2 * Svg.MARGIN);
  }

  private void legend() {
    svg.text(Svg.MARGIN, 32, "heading", "Median time (left is faster)");
    List<String> names = race.names();
    for (int engine = 0; engine < names.size(); engine++) {
      svg.marker(LEFT + engine * 110, 27, engine);
      svg.text(LEFT + engine * 110 + 12, 32, "", RaceResult.title(names.get(engine)));
    }
  }

  private void axis(int bottom) {
    for (int power = lowestPower; power <= highestPower; power++) {
      String label =
          BigDecimal.ONE.scaleByPowerOfTen(power < 0 ? power + 3 : power).toPlainString()
              + (power < 0 ? " ms" : " s");
      svg.verticalRule(x(power), TOP, bottom);
      svg.text(x(power), TOP - 8, "faint middle", label);
      svg.text(x(power), bottom + 18, "faint middle", label);
    }
  }

  private void query(String query, double y) {
    svg.text(Svg.MARGIN, y + 4.5, "", query);
    List<String> names = race.names();
    for (int engine = names.size() - 1; engine >= 0; engine--) {
      Timing timing = race.timing(names.get(engine), query);
      Double seconds = timing.seconds();
      if (seconds != null) {
        svg.marker(x(Math.log10(seconds)), y, engine);
        if (timing.error() != null) {
          svg.text(x(Math.log10(seconds)) + 8, y + 4.5, "faint", "or more");
        }
      }
    }
  }

  private double x(double power) {
    return LEFT + (RIGHT - LEFT) * (power - lowestPower) / (highestPower - lowestPower);
  }
}
