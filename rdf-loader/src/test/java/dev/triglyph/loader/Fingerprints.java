package dev.triglyph.loader;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;

/**
 * A hash for each statement of an N-Quads document, as Jena reads it. A blank node counts by what
 * lies a few steps around it, so labels do not matter.
 */
final class Fingerprints extends StreamRDFBase {
  private static final int ROUNDS = 3;

  private final List<Long> hashes = new ArrayList<>();
  private final List<Node[]> withBlanks = new ArrayList<>();

  static long[] of(InputStream document) {
    Fingerprints prints = new Fingerprints();
    RDFParser.source(document)
        .lang(Lang.NQUADS)
        .errorHandler(ErrorHandlerFactory.errorHandlerExceptionOnError())
        .parse(prints);
    Map<Node, Long> colours = new HashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      colours = prints.refined(colours);
    }
    for (Node[] nodes : prints.withBlanks) {
      prints.hashes.add(hash(nodes, colours::get));
    }
    return prints.hashes.stream().mapToLong(Long::longValue).sorted().toArray();
  }

  @Override
  public void quad(Quad quad) {
    Node[] nodes = {quad.getSubject(), quad.getPredicate(), quad.getObject(), quad.getGraph()};
    if (nodes[0].isBlank() || nodes[2].isBlank() || nodes[3].isBlank()) {
      withBlanks.add(nodes);
    } else {
      hashes.add(hash(nodes, _ -> 0L));
    }
  }

  private Map<Node, Long> refined(Map<Node, Long> colours) {
    Map<Node, Long> next = new HashMap<>();
    for (Node[] nodes : withBlanks) {
      long hash = hash(nodes, node -> colours.getOrDefault(node, 0L));
      for (int place = 0; place < nodes.length; place++) {
        if (nodes[place].isBlank()) {
          next.merge(nodes[place], mix(hash, place), Long::sum);
        }
      }
    }
    return next;
  }

  private static long hash(Node[] nodes, Function<Node, Long> colour) {
    long hash = 0;
    for (Node node : nodes) {
      if (node.isLiteral()) {
        hash = mix(hash, node.getLiteralLexicalForm().hashCode());
        hash = mix(hash, node.getLiteralLanguage().hashCode());
        hash = mix(hash, node.getLiteralDatatypeURI().hashCode());
      } else {
        hash = mix(hash, node.isBlank() ? colour.apply(node) : node.getURI().hashCode());
      }
    }
    return hash;
  }

  private static long mix(long hash, long value) {
    return Long.rotateLeft((hash ^ value) * 0x9E3779B97F4A7C15L, 29) + 1;
  }
}
