package dev.triglyph.jena;

import dev.triglyph.tables.term.Term;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.jena.atlas.iterator.IteratorCloseable;
import org.apache.jena.sparql.core.Quad;

/**
 * The matches of a pattern, as Jena's quads. Jena programs often drop an iterator without closing
 * it, so a short one is read at once, and a long one is closed after it is collected.
 */
final class FoundQuads implements IteratorCloseable<Quad> {
  private static final int READ_AHEAD = 4;

  private final ArrayDeque<dev.triglyph.tables.term.Quad> ahead = new ArrayDeque<>(READ_AHEAD);
  private final Iterator<dev.triglyph.tables.term.Quad> rest;
  private final StoreNodes nodes;
  private final Runnable release;

  FoundQuads(
      Stream<dev.triglyph.tables.term.Quad> matches, StoreNodes nodes, DroppedScans dropped) {
    this.nodes = nodes;
    rest = matches.iterator();
    while (ahead.size() < READ_AHEAD && rest.hasNext()) {
      ahead.add(rest.next());
    }
    release = rest.hasNext() ? dropped.watch(this, matches::close) : matches::close;
  }

  @Override
  public boolean hasNext() {
    try {
      return !ahead.isEmpty() || rest.hasNext();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public Quad next() {
    try {
      dev.triglyph.tables.term.Quad quad = ahead.isEmpty() ? rest.next() : ahead.remove();
      Term graph = quad.graph();
      return Quad.create(
          graph == null ? Quad.defaultGraphIRI : nodes.node(graph),
          nodes.node(quad.subject()),
          nodes.node(quad.predicate()),
          nodes.node(quad.object()));
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void close() {
    release.run();
  }
}
