package dev.triglyph.sparql.translate;

import dev.triglyph.sparql.jena.JenaTerms;
import dev.triglyph.tables.term.Quad;
import dev.triglyph.tables.term.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.atlas.lib.Sink;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/** Collects the quads of INSERT DATA or DELETE DATA, holding each IRI that repeats nearby once. */
final class DataBlock implements Sink<org.apache.jena.sparql.core.Quad> {
  private static final int MOST_RECENT_TERMS = 4096;

  private final List<Quad> quads = new ArrayList<>();
  private final Map<Node, Term> recent = new HashMap<>();

  static List<Quad> of(List<org.apache.jena.sparql.core.Quad> quads) {
    DataBlock block = new DataBlock();
    quads.forEach(block::send);
    return block.quads();
  }

  /** The graph's name, or null for each of Jena's ways to say the default graph. */
  static @Nullable Term graph(@Nullable Node name) {
    return name == null || org.apache.jena.sparql.core.Quad.isDefaultGraph(name)
        ? null
        : JenaTerms.toTerm(name);
  }

  /** A view that grows as quads arrive. */
  List<Quad> quads() {
    return Collections.unmodifiableList(quads);
  }

  @Override
  public void send(org.apache.jena.sparql.core.Quad quad) {
    if (!(quad.getSubject().isURI() || quad.getSubject().isBlank())) {
      throw new IllegalArgumentException("A subject must be an IRI or a blank node");
    }
    if (!(term(quad.getPredicate()) instanceof Term.Iri predicate)) {
      throw new IllegalArgumentException("A predicate must be an IRI");
    }
    quads.add(
        new Quad(
            term(quad.getSubject()), predicate, term(quad.getObject()), graph(quad.getGraph())));
  }

  private Term term(Node node) {
    if (recent.size() == MOST_RECENT_TERMS) {
      recent.clear();
    }
    return node.isURI() ? recent.computeIfAbsent(node, JenaTerms::toTerm) : JenaTerms.toTerm(node);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
