package dev.triglyph.sparql.generated;

import dev.triglyph.sparql.jena.JenaTerms;
import dev.triglyph.tables.term.Term;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.jena.sparql.path.P_Alt;
import org.apache.jena.sparql.path.P_Inverse;
import org.apache.jena.sparql.path.P_NegPropSet;
import org.apache.jena.sparql.path.P_OneOrMore1;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_Path1;
import org.apache.jena.sparql.path.P_Seq;
import org.apache.jena.sparql.path.P_ZeroOrOne;
import org.apache.jena.sparql.path.Path;

/** A set of triples, and the specification's definitions of where paths lead in it. */
record ReferenceGraph(Set<Term.Triple> triples) {
  Set<Term> nodes() {
    Set<Term> nodes = new LinkedHashSet<>();
    triples.forEach(triple -> nodes.addAll(List.of(triple.subject(), triple.object())));
    return nodes;
  }

  /** The nodes that a closure reaches, each once. */
  Set<Term> reach(Term start, Path path, boolean forward) {
    Set<Term> reached = new LinkedHashSet<>();
    switch (path) {
      case P_Path0 link ->
          step(
              start,
              List.of(JenaTerms.toTerm(link.getNode())),
              true,
              link.isForward() == forward,
              reached);
      case P_Inverse inverse -> reached.addAll(reach(start, inverse.getSubPath(), !forward));
      case P_NegPropSet set -> {
        if (!set.getFwdNodes().isEmpty()) {
          step(
              start,
              set.getFwdNodes().stream().map(JenaTerms::toTerm).toList(),
              false,
              forward,
              reached);
        }
        if (!set.getBwdNodes().isEmpty()) {
          step(
              start,
              set.getBwdNodes().stream().map(JenaTerms::toTerm).toList(),
              false,
              !forward,
              reached);
        }
      }
      case P_Alt choice -> {
        reached.addAll(reach(start, choice.getLeft(), forward));
        reached.addAll(reach(start, choice.getRight(), forward));
      }
      case P_Seq sequence -> {
        for (Term middle :
            reach(start, forward ? sequence.getLeft() : sequence.getRight(), forward)) {
          reached.addAll(
              reach(middle, forward ? sequence.getRight() : sequence.getLeft(), forward));
        }
      }
      case P_Path1 closure -> {
        Deque<Term> pending = new ArrayDeque<>(reach(start, closure.getSubPath(), forward));
        while (!pending.isEmpty()) {
          Term next = pending.pop();
          if (reached.add(next) && !(closure instanceof P_ZeroOrOne)) {
            pending.addAll(reach(next, closure.getSubPath(), forward));
          }
        }
        if (!(closure instanceof P_OneOrMore1)) {
          reached.add(start);
        }
      }
      default -> throw new IllegalArgumentException(path.toString());
    }
    return reached;
  }

  private void step(
      Term start, List<Term> properties, boolean listed, boolean forward, Set<Term> reached) {
    for (Term.Triple triple : triples) {
      if (properties.contains(triple.predicate()) == listed
          && start.equals(forward ? triple.subject() : triple.object())) {
        reached.add(forward ? triple.object() : triple.subject());
      }
    }
  }
}
