package dev.triglyph.sparql.plan;

import dev.triglyph.sparql.algebra.Pattern;
import dev.triglyph.sparql.algebra.Patterns;
import java.util.List;

/** Decides when EXISTS and LATERAL, which put an outer row's terms into a pattern, can be joins. */
final class Correlation {
  private Correlation() {}

  /**
   * Whether putting in terms for any of the outer variables gives the same solutions as evaluating
   * the pattern once and keeping those that agree. That holds if each operator that looks at an
   * outer variable, other than by matching it, has an input that always binds it.
   */
  static boolean joinsAsItSubstitutes(Pattern pattern, Vars outer, Variables variables) {
    Vars used = Variables.mentioned(pattern).and(outer);
    if (!Conditions.isRepeatable(pattern)) {
      return false;
    }
    return used.isEmpty() || isSafe(pattern, used, variables);
  }

  private static boolean isSafe(Pattern pattern, Vars outer, Variables variables) {
    List<Pattern> inputs = Patterns.inputs(pattern);
    Vars looksAt = Variables.mentioned(Patterns.expressions(pattern));
    boolean safeHere =
        switch (pattern) {
          case Pattern.Triple _,
              Pattern.NamedGraphs _,
              Pattern.Values _,
              Pattern.Join _,
              Pattern.Union _,
              Pattern.Distinct _ ->
              true;
          // A constant reaches itself in no steps even where a variable would not match it.
          case Pattern.Path path ->
              !PathLeaf.mayBeEmpty(path.path()) || !variables.possible(path).intersects(outer);
          case Pattern.Filter _, Pattern.OrderBy _ ->
              binds(inputs.getFirst(), looksAt, outer, variables);
          case Pattern.Extend extend ->
              !outer.contains(extend.variable().slot())
                  && binds(extend.input(), looksAt, outer, variables);
          case Pattern.LeftJoin _, Pattern.Minus _, Pattern.Lateral _ ->
              binds(
                  inputs.getFirst(),
                  looksAt.or(Variables.mentioned(inputs.getLast())),
                  outer,
                  variables);
          case Pattern.Project project ->
              Vars.of(project.variables())
                  .containsAll(Variables.mentioned(project.input()).and(outer));
          case Pattern.Group group ->
              variables
                  .certain(group)
                  .and(Vars.of(group.keys()))
                  .containsAll(Variables.mentioned(group).and(outer));
          case Pattern.Slice _, Pattern.Service _ ->
              !Variables.mentioned(pattern).intersects(outer);
        };
    return safeHere && inputs.stream().allMatch(input -> isSafe(input, outer, variables));
  }

  private static boolean binds(Pattern input, Vars looksAt, Vars outer, Variables variables) {
    return variables.certain(input).containsAll(looksAt.and(outer));
  }
}
