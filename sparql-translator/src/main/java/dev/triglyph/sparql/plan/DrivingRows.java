package dev.triglyph.sparql.plan;

import dev.triglyph.sparql.algebra.Pattern;
import dev.triglyph.sparql.algebra.Patterns;
import java.util.List;

/** Roughly how many rows a pattern reads if nothing narrows it, known without planning it. */
final class DrivingRows {
  /** Another endpoint may hold anything, and is worth narrowing. */
  private static final double REMOTE = 1e9;

  private DrivingRows() {}

  static double of(Pattern pattern, Planner planner) {
    List<Pattern> inputs = Patterns.inputs(pattern);
    return switch (pattern) {
      case Pattern.Triple _, Pattern.NamedGraphs _ -> planner.leaf(pattern, List.of()).rows();
      case Pattern.Values values -> values.rows().size();
      case Pattern.Path _ -> planner.context().tables().quadCount();
      case Pattern.Service _ -> REMOTE;
      case Pattern.Join _ -> inputs.stream().mapToDouble(each -> of(each, planner)).min().orElse(1);
      case Pattern.Union _ -> inputs.stream().mapToDouble(each -> of(each, planner)).sum();
      // Nothing narrows a slice's input, but what comes out of it may narrow others.
      case Pattern.Slice slice -> Math.min((double) slice.limit(), of(slice.input(), planner));
      default -> of(inputs.getFirst(), planner);
    };
  }
}
