package dev.triglyph.http;

import dev.triglyph.Format;
import dev.triglyph.ReadTransaction;
import dev.triglyph.StoreView;
import dev.triglyph.Triglyph;
import dev.triglyph.TriglyphException;
import dev.triglyph.WriteTransaction;
import dev.triglyph.loader.ParseOptions;
import dev.triglyph.tables.term.Term;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SPARQL 1.1 Graph Store Protocol, and the same methods for the whole dataset. */
final class GraphStoreRoute implements Route {
  private static final Pattern ABSOLUTE_IRI =
      Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*+:[^\\x00-\\x20<>\"{}|^`\\\\]*+");
  private static final List<Format> QUADS_OR_TRIPLES =
      Stream.concat(Negotiation.QUADS.stream(), Negotiation.TRIPLES.stream()).distinct().toList();
  private static final Duration WRITER_POLL = Duration.ofMillis(250);

  // Queries give these names a meaning, so they could not see graphs that were stored under them.
  private static final String JENA_DEFAULT_GRAPH = "urn:x-arq:DefaultGraph";
  private static final String JENA_UNION_GRAPH = "urn:x-arq:UnionGraph";

  /** The whole dataset, or else one graph, where null is the default graph. */
  private record Target(boolean isDataset, Term.@Nullable Iri graph) {
    boolean existsIn(StoreView view) {
      return graph == null || view.size(graph) > 0;
    }

    void requireIn(StoreView view) {
      if (graph != null && !existsIn(view)) {
        throw new HttpError(404, "There is no graph <" + graph.value() + ">");
      }
    }

    void clearIn(WriteTransaction writer) {
      if (isDataset) {
        writer.graphs().forEach(writer::clear);
      }
      writer.clear(graph);
    }
  }

  private final Triglyph store;
  private final ServerOptions options;
  private final Guard guard;
  private final Site site;

  GraphStoreRoute(Triglyph store, ServerOptions options, Guard guard, Site site) {
    this.store = store;
    this.options = options;
    this.guard = guard;
    this.site = site;
  }

  static Term.Iri graphName(String iri) {
    if (!ABSOLUTE_IRI.matcher(iri).matches()) {
      throw new HttpError(400, "A graph is named by an absolute IRI, not by \"" + iri + "\"");
    }
    return new Term.Iri(iri);
  }

  @Override
  public void answer(Call call) throws IOException {
    call.allow("GET", "PUT", "POST", "DELETE");
    if (call.method().equals("GET") || call.method().equals("HEAD")) {
      get(call, target(call));
      return;
    }
    guard.checkWrite(call);
    SparqlRoute.refuseThePast(call);
    Target target = target(call);
    if (target.isDataset && !call.parameters().isEmpty() && !call.method().equals("POST")) {
      // Ignoring a misspelt "graph" would erase everything.
      throw new HttpError(400, "Use ?graph=IRI or ?default, or no parameter for the whole dataset");
    }
    if (call.method().equals("DELETE")) {
      delete(call, target);
    } else {
      upload(call, target);
    }
  }

  private void get(Call call, Target target) throws IOException {
    String at = call.parameters().single("at");
    try (ReadTransaction reader = at == null ? store.read() : store.readAt(at)) {
      target.requireIn(reader);
      if (target.isDataset) {
        boolean hasNamedGraphs = reader.size() > reader.size(null);
        Format format =
            Negotiation.choose(call, hasNamedGraphs ? Negotiation.QUADS : QUADS_OR_TRIPLES);
        call.response.send(Response.contentType(format), out -> reader.dump(format, out));
      } else {
        Format format = Negotiation.choose(call, Negotiation.TRIPLES);
        call.response.send(
            Response.contentType(format), out -> reader.dumpGraph(target.graph, format, out));
      }
    }
  }

  private void delete(Call call, Target target) {
    try (WriteTransaction writer = begin(call)) {
      target.requireIn(writer);
      target.clearIn(writer);
      commit(call, writer, 204);
    }
  }

  /** The body is received before the transaction begins, so a slow client holds up no writer. */
  private void upload(Call call, Target target) throws IOException {
    ParseOptions parsing =
        ParseOptions.DEFAULTS
            .withBase(target.graph == null ? url(call) : target.graph.value())
            .withProgress((_, _) -> call.checkNotStopped());
    if (target.graph != null) {
      parsing = parsing.withGraph(target.graph.value());
    }
    if (!target.isDataset) {
      parsing = parsing.withoutNamedGraphs();
    }
    try (Upload upload = new Upload(store.tempDirectory())) {
      upload.receive(call, options.limits.uploadBytes());
      try (WriteTransaction writer = begin(call)) {
        boolean existed = target.existsIn(writer);
        if (call.method().equals("PUT")) {
          target.clearIn(writer);
        }
        upload.sources(parsing).forEach(writer::load);
        commit(call, writer, existed ? 204 : 201);
      }
    }
  }

  private WriteTransaction begin(Call call) {
    long start = System.nanoTime();
    Duration timeout = options.timeout;
    while (true) {
      call.checkNotStopped();
      try {
        return store.begin(WRITER_POLL);
      } catch (TriglyphException failure) {
        if (failure.kind() != TriglyphException.Kind.TIMEOUT) {
          throw failure;
        }
        if (timeout != null && System.nanoTime() - start > TimeUnit.NANOSECONDS.convert(timeout)) {
          throw new HttpError(503, "Other writes took up the whole time limit. Try again");
        }
      }
    }
  }

  private static void commit(Call call, WriteTransaction writer, int status) {
    call.exchange.getResponseHeaders().put(SparqlRoute.EPOCH, writer.commit());
    call.response.sendEmpty(status);
  }

  private Target target(Call call) {
    String graph = call.parameters().single("graph");
    boolean isDefault = call.parameters().has("default");
    boolean isDirect = call.path.length() > "/data/".length();
    if ((graph != null && isDefault) || (isDirect && (graph != null || isDefault))) {
      throw new HttpError(400, "Name one graph: by ?graph=IRI, by ?default, or by the path");
    }
    if (isDirect) {
      return new Target(false, graphName(url(call)));
    }
    if (JENA_UNION_GRAPH.equals(graph)) {
      throw new HttpError(400, "Only a query can name the union of the graphs");
    }
    if (JENA_DEFAULT_GRAPH.equals(graph)) {
      return new Target(false, null);
    }
    return new Target(graph == null && !isDefault, graph == null ? null : graphName(graph));
  }

  private String url(Call call) {
    return site.rootUrl(call.exchange) + call.path;
  }
}
