package dev.triglyph.sparql;

import dev.triglyph.sparql.jena.JenaTerms;
import dev.triglyph.tables.term.Quad;
import dev.triglyph.tables.term.Term;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RDFParserBuilder;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.riot.system.StreamRDFBase;

/** Reads and writes test data. */
public final class Rdf {
  public static final String PREFIXES =
      "PREFIX : <http://example.org/> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> "
          + "PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>\n";

  private Rdf() {}

  public static Term.Iri iri(String localName) {
    return new Term.Iri("http://example.org/" + localName);
  }

  /** The term in Turtle. */
  public static Term term(String turtle) {
    return parse(":s :p " + turtle + " .").getLast().object();
  }

  public static List<Quad> parse(String trig) {
    return quads(RDFParser.fromString(PREFIXES + trig, Lang.TRIG), null);
  }

  /** The quads at a file URL, with its triples in the given graph. */
  public static List<Quad> read(String url, Term graph) {
    // Resolving would also remove the dot segments from this file's absolute IRIs.
    return quads(RDFParser.source(url).resolveURIs(!url.endsWith("normalization-02.ttl")), graph);
  }

  public static String text(Term term) {
    return NodeFmtLib.strNT(JenaTerms.toNode(term))
        .replaceAll("<http://example.org/(\\w*)>", ":$1")
        .replaceAll("<http://www.w3.org/2001/XMLSchema#(\\w*)>", "xsd:$1");
  }

  public static String text(Quad quad) {
    String triple =
        text(quad.subject()) + " " + text(quad.predicate()) + " " + text(quad.object()) + " .";
    return quad.graph() == null ? triple : "GRAPH " + text(quad.graph()) + " { " + triple + " }";
  }

  private static List<Quad> quads(RDFParserBuilder parser, Term graph) {
    Set<Quad> quads = new LinkedHashSet<>();
    parser
        .checking(false)
        .parse(
            new StreamRDFBase() {
              @Override
              public void triple(Triple triple) {
                quads.add(quadOf(triple, graph));
              }

              @Override
              public void quad(org.apache.jena.sparql.core.Quad quad) {
                quads.add(
                    quadOf(
                        quad.asTriple(),
                        quad.isDefaultGraph() ? graph : JenaTerms.toTerm(quad.getGraph())));
              }
            });
    return List.copyOf(quads);
  }

  private static Quad quadOf(Triple triple, Term graph) {
    return new Quad(
        JenaTerms.toTerm(triple.getSubject()),
        (Term.Iri) JenaTerms.toTerm(triple.getPredicate()),
        JenaTerms.toTerm(triple.getObject()),
        graph);
  }
}
