package dev.triglyph.sparql.translate;

import dev.triglyph.sparql.algebra.Template;
import dev.triglyph.sparql.jena.JenaTerms;
import dev.triglyph.tables.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/** Translates one template. */
final class Templates {
  private final Scope scope;
  private final boolean makesBlanks;
  private final Map<Node, Template.FreshBlank> blanks = new HashMap<>();

  private Templates(Scope scope, boolean makesBlanks) {
    this.scope = scope;
    this.makesBlanks = makesBlanks;
  }

  /** For CONSTRUCT and INSERT. A statement outside GRAPH goes to the given graph. */
  static Template making(List<Quad> quads, Scope scope, @Nullable Node graph) {
    return new Templates(scope, true).translate(quads, graph);
  }

  /** For DELETE, where a blank node can only be one that a program put there. */
  static Template matching(List<Quad> quads, Scope scope, @Nullable Node graph) {
    return new Templates(scope, false).translate(quads, graph);
  }

  private Template translate(List<Quad> quads, @Nullable Node otherwise) {
    List<Template.Statement> statements = new ArrayList<>();
    for (Quad quad : quads) {
      Node graph = quad.isTriple() || quad.isDefaultGraphGenerated() ? otherwise : quad.getGraph();
      statements.add(
          new Template.Statement(
              part(quad.getSubject()),
              part(quad.getPredicate()),
              part(quad.getObject()),
              graph == null || Quad.isDefaultGraph(graph) ? null : part(graph)));
    }
    return new Template(List.copyOf(statements));
  }

  private Template.Part part(Node node) {
    if (node.isTripleTerm()) {
      Triple triple = node.getTriple();
      return new Template.Nested(
          part(triple.getSubject()), part(triple.getPredicate()), part(triple.getObject()));
    }
    // A numbered blank node came out of the store, so it is meant as itself.
    if (makesBlanks && node.isBlank() && !(JenaTerms.toTerm(node) instanceof Term.Blank)) {
      return blanks.computeIfAbsent(node, _ -> new Template.FreshBlank(blanks.size()));
    }
    return new Template.Given(scope.position(node));
  }
}
