package dev.triglyph.sparql.plan;

import dev.triglyph.sparql.algebra.Expr;
import dev.triglyph.sparql.algebra.Expr.Call;
import dev.triglyph.sparql.algebra.Expr.Constant;
import dev.triglyph.sparql.algebra.Expr.Position;
import dev.triglyph.sparql.algebra.Expr.Variable;
import dev.triglyph.sparql.algebra.Pattern;
import dev.triglyph.sparql.algebra.PropertyPath;
import dev.triglyph.sparql.expr.Exprs;
import dev.triglyph.sparql.plan.Estimate.Column;
import dev.triglyph.sparql.plan.JoinTask.Meaning;
import dev.triglyph.store.engine.path.Automaton;
import dev.triglyph.store.engine.path.PathJoin;
import dev.triglyph.store.engine.scan.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A closure in one graph. It is searched from a constant end, from terms that the other side of a
 * join binds, or else from every node at which it can start.
 */
final class PathLeaf implements Lookup {
  private final Planner planner;
  private final Pattern.Path written;
  private final List<Expr> filters;
  private final Scope scope;
  private final PathShape shape;
  private final boolean hasConstantEnd;

  PathLeaf(Planner planner, Pattern.Path written, List<Expr> filters) {
    this.planner = planner;
    this.written = written;
    this.filters = filters;
    scope = planner.scopes().of(written.graph());
    shape = new PathShape(written.path(), scope);
    hasConstantEnd = written.subject() instanceof Constant || written.object() instanceof Constant;
  }

  static boolean mayBeEmpty(PropertyPath path) {
    return switch (path) {
      case PropertyPath.Link _, PropertyPath.Negated _ -> false;
      case PropertyPath.Sequence sequence ->
          sequence.steps().stream().allMatch(PathLeaf::mayBeEmpty);
      case PropertyPath.Alternative either ->
          either.choices().stream().anyMatch(PathLeaf::mayBeEmpty);
      case PropertyPath.Closure closure -> closure.maySkip() || mayBeEmpty(closure.step());
    };
  }

  Relation relation() {
    Vars variables = planner.variables().possible(written);
    if (written.graph() instanceof Constant graph && !planner.scopes().exists(graph)) {
      return Relation.constant(variables, false);
    }
    boolean backward =
        written.subject() instanceof Variable && written.object() instanceof Constant;
    Position from = backward ? written.object() : written.subject();
    Position to = backward ? written.subject() : written.object();
    Variable start = from instanceof Variable variable ? variable : planner.variables().fresh();
    Variable end =
        to instanceof Variable variable && !to.equals(from)
            ? variable
            : planner.variables().fresh();
    Relation starts = planner.plan(starts(from, start), List.of(), List.of());
    double rows =
        starts.rows() * (hasConstantEnd ? shape.reachOfConstant(backward) : shape.reach(false));
    Vars ends = Vars.of(end.slot());
    Estimate estimate = new Estimate(rows, Map.of(start.slot(), Column.of(starts.rows())));
    Relation reached = new Relation(ends, ends, estimate, List.of());
    JoinTask join = new JoinTask(starts, reached, Meaning.INNER, estimate);
    Candidates found = new Candidates();
    starts
        .candidates()
        .forEach(left -> found.add(search(join, left, start.slot(), end.slot(), backward, rows)));
    List<Expr> conditions = new ArrayList<>(filters);
    if (!end.equals(to)) {
      conditions.add(Call.of("SAMETERM", end, to));
    }
    Relation all = planner.conditions().filter(JoinMethods.result(join, found), conditions);
    Relation visible = new Relation(variables, variables, all.estimate(), all.candidates());
    return hasConstantEnd || variables.size() == 1 ? visible : visible.withLookup(this);
  }

  private Pattern starts(Position from, Variable start) {
    if (from instanceof Constant constant) {
      return new Pattern.Values(List.of(start), List.of(Map.of(start, constant.term())));
    }
    List<Pattern> firstSteps = new ArrayList<>();
    for (PropertyPath step : shape.firstSteps()) {
      boolean inverse =
          step instanceof PropertyPath.Link link
              ? link.inverse()
              : ((PropertyPath.Negated) step).inverse();
      Position property =
          step instanceof PropertyPath.Link link
              ? new Constant(link.property())
              : planner.variables().fresh();
      Variable other = planner.variables().fresh();
      firstSteps.add(
          new Pattern.Triple(
              inverse ? other : start, property, inverse ? start : other, written.graph()));
    }
    Pattern union = firstSteps.size() == 1 ? firstSteps.getFirst() : new Pattern.Union(firstSteps);
    return new Pattern.Distinct(new Pattern.Project(union, List.of(start)));
  }

  @Override
  public void addJoins(JoinTask join, Candidates found) {
    int subject = ((Variable) written.subject()).slot();
    int object = ((Variable) written.object()).slot();
    for (boolean backward : new boolean[] {false, true}) {
      int start = backward ? object : subject;
      if (join.left().certain().contains(start)) {
        for (Candidate left : join.left().candidates()) {
          double pairs = left.rows() * shape.reach(backward);
          found.add(
              search(
                  join.testing(filters),
                  left,
                  start,
                  backward ? subject : object,
                  backward,
                  pairs));
        }
      }
    }
  }

  private Candidate search(
      JoinTask join, Candidate left, int start, int end, boolean backward, double pairs) {
    return left.then(
        (left.rows() + pairs) * Costs.PATH_STEP + join.pairCost(pairs),
        join.estimate().rows(),
        step -> {
          Automaton automaton = shape.automaton(backward);
          return new PathJoin(
              step.shape(() -> join.describe("Path", describe(backward))),
              join.spec(Vars.of(start), planner.conditions()),
              left.build(join.neededOfLeft(step.needed()).with(start)),
              new PathJoin.Route(automaton, scope, start, end, !hasConstantEnd));
        });
  }

  private String describe(boolean backward) {
    return "with %s %s %s, %s"
        .formatted(
            Exprs.show(written.subject()),
            PathShape.show(written.path()),
            Exprs.show(written.object()),
            backward ? "backward" : "forward");
  }
}
