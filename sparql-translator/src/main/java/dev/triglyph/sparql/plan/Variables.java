package dev.triglyph.sparql.plan;

import dev.triglyph.sparql.algebra.Bindings;
import dev.triglyph.sparql.algebra.Expr;
import dev.triglyph.sparql.algebra.Expr.Variable;
import dev.triglyph.sparql.algebra.Pattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The variables of one plan: those of its patterns, and those that the planner adds. */
final class Variables {
  private final List<@Nullable Variable> bySlot = new ArrayList<>();
  private final IdentityHashMap<Pattern, Vars> certain = new IdentityHashMap<>(4);
  private final IdentityHashMap<Pattern, Vars> possible = new IdentityHashMap<>(4);
  private final IdentityHashMap<Pattern, Vars> mentioned = new IdentityHashMap<>(4);

  void declare(Collection<Variable> variables) {
    for (Variable variable : variables) {
      while (bySlot.size() <= variable.slot()) {
        bySlot.add(null);
      }
      bySlot.set(variable.slot(), variable);
    }
  }

  /** A variable that no pattern uses. */
  Variable fresh() {
    Variable variable = new Variable(bySlot.size(), "." + bySlot.size());
    bySlot.add(variable);
    return variable;
  }

  Variable at(int slot) {
    return Objects.requireNonNull(bySlot.get(slot));
  }

  Vars certain(Pattern pattern) {
    return certain.computeIfAbsent(pattern, _ -> Vars.of(Bindings.certain(pattern)));
  }

  Vars possible(Pattern pattern) {
    return possible.computeIfAbsent(pattern, _ -> Vars.of(Bindings.possible(pattern)));
  }

  Vars mentionedIn(Pattern pattern) {
    return mentioned.computeIfAbsent(pattern, _ -> Vars.of(Bindings.mentioned(pattern)));
  }

  static Vars mentioned(Expr expression) {
    return Vars.of(Bindings.mentioned(expression));
  }

  static Vars mentioned(List<Expr> expressions) {
    Vars all = Vars.NONE;
    for (Expr expression : expressions) {
      all = all.or(mentioned(expression));
    }
    return all;
  }

  String show(int... slots) {
    return Arrays.stream(slots)
        .mapToObj(slot -> "?" + at(slot).name())
        .collect(Collectors.joining(" "));
  }
}
