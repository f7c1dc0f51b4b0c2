package dev.triglyph.sparql.translate;

import dev.triglyph.sparql.algebra.Expr.Constant;
import dev.triglyph.sparql.algebra.Expr.Position;
import dev.triglyph.sparql.algebra.Expr.Variable;
import dev.triglyph.sparql.jena.JenaTerms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.jspecify.annotations.Nullable;

/** Gives each variable its slot. A subquery has a scope of its own for what it does not project. */
final class Scope {
  private final List<Variable> all;
  private final @Nullable Scope outer;
  private final Set<Var> shared;
  private final Map<Var, Variable> own = new HashMap<>();
  private final Map<Var, Integer> uses = new HashMap<>();

  Scope() {
    this(new ArrayList<>(), null, new HashSet<>());
  }

  private Scope(List<Variable> all, @Nullable Scope outer, Set<Var> shared) {
    this.all = all;
    this.outer = outer;
    this.shared = shared;
  }

  /** A scope that has only these variables in common with this one. */
  Scope inner(Collection<Var> common) {
    return new Scope(all, this, new HashSet<>(common));
  }

  /** Lets a name that has no meaning here yet mean what it does outside. */
  void shareIfUnused(Var name) {
    if (!own.containsKey(name)) {
      shared.add(name);
    }
  }

  Variable variable(Var name) {
    uses.merge(name, 1, Integer::sum);
    if (outer != null && shared.contains(name)) {
      return outer.variable(name);
    }
    return own.computeIfAbsent(name, _ -> allocate(name.getVarName()));
  }

  List<Variable> variables(List<Var> names) {
    return names.stream().map(this::variable).toList();
  }

  /** A variable or a term; not a triple term with variables in it. */
  Position position(Node node) {
    return node.isVariable() ? variable(Var.alloc(node)) : new Constant(JenaTerms.toTerm(node));
  }

  /** How often the variable has been asked for so far. */
  int uses(Var name) {
    return uses.getOrDefault(name, 0);
  }

  /** A variable that no query can name. */
  Variable hidden(String role) {
    return allocate("." + role + all.size());
  }

  static boolean hasRole(Variable variable, String role) {
    return variable.name().startsWith("." + role);
  }

  /** Whether the query's author wrote the variable. Jena's own start with "." or "?". */
  static boolean isNamed(Variable variable) {
    return Var.isNamedVarName(variable.name());
  }

  /** The variables of all scopes. */
  List<Variable> all() {
    return List.copyOf(all);
  }

  private Variable allocate(String name) {
    Variable variable = new Variable(all.size(), name);
    all.add(variable);
    return variable;
  }
}
