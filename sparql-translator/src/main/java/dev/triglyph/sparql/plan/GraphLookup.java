package dev.triglyph.sparql.plan;

/**
 * Joins a triple pattern on its graph variable, by reading just the graphs that the left side
 * names.
 */
final class GraphLookup {
  private GraphLookup() {}

  static double graphCount(ResolvedTriple triple) {
    return Math.max(1, triple.scope().graphs().namedMembers(triple.scope().tables()).length);
  }

  static void addJoins(Planner planner, ResolvedTriple triple, JoinTask join, Candidates found) {
    if (join.left().certain().contains(triple.graph().slot())) {
      double rowsEach = join.estimate().rows() / Math.max(1, join.left().rows());
      Vars substituted = join.left().certain().and(triple.variables());
      for (Candidate left : join.left().candidates()) {
        found.add(
            planner.correlated().lateral(join, left, triple.written(), substituted, rowsEach));
      }
    }
  }
}
