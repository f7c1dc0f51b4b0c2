package dev.triglyph.sparql.generated;

import dev.triglyph.sparql.jena.JenaTerms;
import dev.triglyph.tables.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.path.P_Alt;
import org.apache.jena.sparql.path.P_Inverse;
import org.apache.jena.sparql.path.P_NegPropSet;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_Seq;
import org.apache.jena.sparql.path.Path;

/**
 * Matches triple patterns and paths against a graph.
 *
 * @param given the bindings that an enclosing EXISTS or LATERAL has put in
 */
record ReferenceLeaves(ReferenceGraph graph, Map<String, Term> given) {
  List<Map<String, Term>> triple(Triple pattern) {
    List<Map<String, Term>> rows = new ArrayList<>();
    for (Term.Triple triple : graph.triples()) {
      Map<String, Term> row = new HashMap<>();
      if (match(pattern, triple, row)) {
        rows.add(row);
      }
    }
    return rows;
  }

  List<Map<String, Term>> path(Node start, Path path, Node end) {
    return switch (path) {
      case P_Path0 link ->
          triple(
              link.isForward()
                  ? Triple.create(start, link.getNode(), end)
                  : Triple.create(end, link.getNode(), start));
      case P_Inverse inverse -> path(end, inverse.getSubPath(), start);
      case P_Alt choice ->
          Solutions.union(path(start, choice.getLeft(), end), path(start, choice.getRight(), end));
      case P_NegPropSet set ->
          Solutions.union(
              negated(start, set.getFwdNodes(), end), negated(end, set.getBwdNodes(), start));
      case P_Seq sequence -> {
        Var middle = Var.alloc("." + UUID.randomUUID());
        var joined =
            Solutions.join(
                path(start, sequence.getLeft(), middle), path(middle, sequence.getRight(), end));
        joined.forEach(row -> row.remove(middle.getName()));
        yield joined;
      }
      default -> closure(start, path, end);
    };
  }

  private List<Map<String, Term>> negated(Node start, List<Node> excluded, Node end) {
    if (excluded.isEmpty()) {
      return List.of();
    }
    List<Map<String, Term>> rows = triple(Triple.create(start, Var.alloc(".property"), end));
    rows.removeIf(row -> excluded.contains(JenaTerms.toNode(row.remove(".property"))));
    return rows;
  }

  private List<Map<String, Term>> closure(Node start, Path path, Node end) {
    boolean forward = known(start) != null || known(end) == null;
    Node from = forward ? start : end;
    List<Map<String, Term>> rows = new ArrayList<>();
    for (Term origin : known(from) == null ? graph.nodes() : Set.of(known(from))) {
      for (Term reached : graph.reach(origin, path, forward)) {
        Map<String, Term> row = new HashMap<>();
        if (match(from, origin, row) && match(forward ? end : start, reached, row)) {
          rows.add(row);
        }
      }
    }
    return rows;
  }

  private Term known(Node node) {
    return node.isVariable() ? given.get(node.getName()) : JenaTerms.toTerm(node);
  }

  private boolean match(Triple pattern, Term.Triple triple, Map<String, Term> row) {
    return match(pattern.getSubject(), triple.subject(), row)
        && match(pattern.getPredicate(), triple.predicate(), row)
        && match(pattern.getObject(), triple.object(), row);
  }

  private boolean match(Node node, Term term, Map<String, Term> row) {
    if (node.isTripleTerm()) {
      return term instanceof Term.Triple triple && match(node.getTriple(), triple, row);
    }
    if (!node.isVariable()) {
      return JenaTerms.toTerm(node).equals(term);
    }
    row.putIfAbsent(node.getName(), given.getOrDefault(node.getName(), term));
    return row.get(node.getName()).equals(term);
  }
}
