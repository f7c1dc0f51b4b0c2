package dev.triglyph.sparql.remote;

import dev.triglyph.sparql.algebra.Expr.Variable;
import dev.triglyph.sparql.jena.JenaTerms;
import dev.triglyph.tables.term.Term;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.riot.rowset.RowSetReader;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.exec.RowSet;
import org.apache.jena.sparql.util.Context;

/** Reads the result documents of one SERVICE call, up to a size for all of them together. */
final class ServiceAnswers {
  static final String ACCEPT =
      "application/sparql-results+json, application/sparql-results+xml;q=0.8";

  /** A document is about as long as its terms are large, but says a short row in three bytes. */
  private static final int BYTES_PER_SOLUTION = 64;

  private final List<Variable> variables;
  private final long mostBytes;
  private final Supplier<Term> newBlank;
  private long bytes;

  ServiceAnswers(List<Variable> variables, long mostBytes, Supplier<Term> newBlank) {
    this.variables = variables;
    this.mostBytes = mostBytes;
    this.newBlank = newBlank;
  }

  List<Map<Variable, Term>> read(RemoteAccess.Response response) throws IOException {
    RowSetReader reader = RowSetReader.createReader(formatOf(response.mediaType()));
    RowSet rows = reader.read(new CountedStream(response.body()), Context.create());
    Map<Node, Term> blanks = new HashMap<>();
    List<Map<Variable, Term>> solutions = new ArrayList<>();
    while (rows.hasNext()) {
      Binding row = rows.next();
      Map<Variable, Term> solution = new HashMap<>();
      for (Variable variable : variables) {
        Node node = row.get(variable.name());
        if (node != null) {
          solution.put(variable, term(node, blanks));
        }
      }
      solutions.add(Map.copyOf(solution));
      count(BYTES_PER_SOLUTION);
    }
    return solutions;
  }

  private static Lang formatOf(String mediaType) throws IOException {
    return switch (mediaType) {
      case "application/sparql-results+json", "application/json" -> ResultSetLang.RS_JSON;
      case "application/sparql-results+xml", "application/xml", "text/xml" -> ResultSetLang.RS_XML;
      default ->
          throw new IOException("it answered with \"" + mediaType + "\", not SPARQL results");
    };
  }

  /** A label means one node within one document, and never a node of ours. */
  private Term term(Node node, Map<Node, Term> blanks) {
    if (node.isBlank()) {
      return blanks.computeIfAbsent(node, _ -> newBlank.get());
    }
    Term term = JenaTerms.toTerm(node);
    if (term instanceof Term.Triple triple) {
      Term subject = term(node.getTriple().getSubject(), blanks);
      return new Term.Triple(
          subject, triple.predicate(), term(node.getTriple().getObject(), blanks));
    }
    return term;
  }

  private void count(int more) throws IOException {
    bytes += more;
    if (bytes > mostBytes) {
      throw new IOException("its answer passes the limit of " + mostBytes + " bytes");
    }
  }

  private final class CountedStream extends FilterInputStream {
    CountedStream(InputStream body) {
      super(body);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int read = in.read(buffer, offset, length);
      count(Math.max(0, read));
      return read;
    }
  }
}
