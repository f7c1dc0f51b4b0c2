package dev.triglyph.benchmarks.report;

import java.util.List;
import java.util.Optional;

/** A panel of bars for each measure, on a linear scale of its own. */
final class SummaryChart {
  private static final int PANEL_WIDTH = (Svg.WIDTH - 2 * Svg.MARGIN) / 2;
  private static final int NAME_WIDTH = 70;
  private static final int BAR_WIDTH = 170;
  private static final int ROW_HEIGHT = 22;

  private SummaryChart() {}

  static String draw(RaceResult race) {
    Svg svg = new Svg();
    List<Measure> measures = Measure.of(race);
    int panelHeight = 44 + ROW_HEIGHT * race.names().size();
    for (int index = 0; index < measures.size(); index++) {
      int left = Svg.MARGIN + index % 2 * PANEL_WIDTH;
      int top = Svg.MARGIN + index / 2 * panelHeight;
      panel(svg, race, measures.get(index), left, top);
    }
    int bottom = Svg.MARGIN + Math.ceilDiv(measures.size(), 2) * panelHeight;
    svg.text(
        Svg.MARGIN,
        bottom,
        "faint",
        "Query times are geometric means. In brackets: how many times better "
            + RaceResult.title(race.leader())
            + " is.");
    return svg.finish("Load time, disk use and query speed of each engine", bottom + Svg.MARGIN);
  }

  private static void panel(Svg svg, RaceResult race, Measure measure, int left, int top) {
    svg.text(
        left,
        top + 12,
        "heading",
        measure.title() + (measure.moreIsBetter() ? " (more is better)" : ""));
    List<String> names = race.names();
    double largest =
        names.stream().mapToDouble(name -> measure.value(name).orElse(0.0)).max().orElseThrow();
    for (int engine = 0; engine < names.size(); engine++) {
      String name = names.get(engine);
      int y = top + 22 + engine * ROW_HEIGHT;
      svg.text(left, y + 13, "faint", RaceResult.title(name));
      Optional<Double> value = measure.value(name);
      if (value.isPresent()) {
        double width = Math.max(2, BAR_WIDTH * value.get() / largest);
        String ratio =
            engine == 0
                ? ""
                : measure
                    .ratio(race.leader(), name)
                    .map(times -> " (" + Figures.times(times) + ")")
                    .orElse("");
        svg.box(left + NAME_WIDTH, y, width, 16, Svg.colour(engine));
        svg.text(
            left + NAME_WIDTH + width + 6,
            y + 13,
            "",
            Figures.number(value.get()) + " " + measure.unit() + ratio);
      }
    }
  }
}
