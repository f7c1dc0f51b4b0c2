package dev.triglyph.sparql.plan;

import dev.triglyph.sparql.algebra.Pattern;

/** Joins a leaf by planning it for each left row, where no table can be probed with that row. */
final class RowLookup {
  private RowLookup() {}

  /** For a left side that names the graph, or that binds an end only in some of its rows. */
  static void addJoins(Planner planner, ResolvedTriple triple, JoinTask join, Candidates found) {
    Relation left = join.left();
    Vars certain = left.certain().and(triple.variables());
    Vars ends = Vars.of(triple.subject().slot(), triple.object().slot());
    // MINUS must see which variables both sides bind, and one that was put in is bound on neither.
    Vars perhaps =
        certain.intersects(ends) || !join.meaning().oneBoundOf().isEmpty()
            ? Vars.NONE
            : left.possible().and(ends);
    if (certain.contains(triple.graph().slot()) || !perhaps.isEmpty()) {
      double rowsEach = join.estimate().rows() / Math.max(1, left.rows());
      addJoins(planner, triple.written(), certain.or(perhaps), rowsEach, join, found);
    }
  }

  static void addJoins(
      Planner planner,
      Pattern leaf,
      Vars substituted,
      double rowsEach,
      JoinTask join,
      Candidates found) {
    for (Candidate left : join.left().candidates()) {
      found.add(planner.correlated().lateral(join, left, leaf, substituted, rowsEach));
    }
  }
}
