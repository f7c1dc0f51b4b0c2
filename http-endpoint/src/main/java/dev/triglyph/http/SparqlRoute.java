package dev.triglyph.http;

import static dev.triglyph.http.ContentType.FORM;

import dev.triglyph.Format;
import dev.triglyph.Query;
import dev.triglyph.Request;
import dev.triglyph.Triglyph;
import dev.triglyph.Update;
import dev.triglyph.tables.term.Term;
import io.undertow.util.Headers;
import io.undertow.util.HttpString;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The SPARQL 1.1 Protocol. */
final class SparqlRoute {
  /** On the answer to a write: the epoch that it made. */
  static final HttpString EPOCH = new HttpString("Triglyph-Epoch");

  private static final String QUERY = "application/sparql-query";
  private static final String UPDATE = "application/sparql-update";

  private final Triglyph store;
  private final ServerOptions options;
  private final Guard guard;
  private final Site site;

  SparqlRoute(Triglyph store, ServerOptions options, Guard guard, Site site) {
    this.store = store;
    this.options = options;
    this.guard = guard;
    this.site = site;
  }

  static boolean takesBodyOf(Call call) {
    return List.of(QUERY, UPDATE, FORM).contains(ContentType.of(call.header(Headers.CONTENT_TYPE)));
  }

  void queryOrUpdate(Call call) throws IOException {
    call.allow("GET", "POST");
    Parameters parameters = call.parameters();
    if (!call.method().equals("POST")) {
      String text = parameters.single("query");
      if (parameters.has("update")) {
        throw new HttpError(400, "An update must be sent with POST");
      } else if (text == null) {
        new ServiceDescription(store, endpoint(call), options.writes).send(call);
      } else {
        query(call, text);
      }
      return;
    }
    switch (ContentType.of(call.header(Headers.CONTENT_TYPE))) {
      case QUERY -> query(call, directText(call, options.limits.queryBytes()));
      case UPDATE -> update(call);
      case FORM -> {
        Limits limits = options.limits;
        parameters.addForm(
            RequestBody.read(call, options.writes ? limits.updateBytes() : limits.queryBytes()));
        if (parameters.has("update")) {
          guard.checkWrite(call);
          runUpdate(call, formText(parameters, "update", "query"));
        } else {
          query(call, formText(parameters, "query", "update"));
        }
      }
      default -> throw unsupportedType(QUERY + ", " + UPDATE);
    }
  }

  void update(Call call) throws IOException {
    call.allow("POST");
    guard.checkWrite(call);
    int limit = options.limits.updateBytes();
    switch (ContentType.of(call.header(Headers.CONTENT_TYPE))) {
      case UPDATE -> runUpdate(call, directText(call, limit));
      case FORM -> {
        call.parameters().addForm(RequestBody.read(call, limit));
        runUpdate(call, formText(call.parameters(), "update", "query"));
      }
      default -> throw unsupportedType(UPDATE);
    }
  }

  private void query(Call call, String text) throws IOException {
    RequestBody.checkSize(text.length(), options.limits.queryBytes());
    Parameters parameters = call.parameters();
    Query query = store.query(text);
    configure(query, call, text, "default-graph-uri", "named-graph-uri");
    String at = parameters.single("at");
    if (at != null) {
      query.at(at);
    }
    String explain = parameters.single("explain");
    if (explain != null && !explain.equals("false")) {
      call.response.send(Response.JSON, out -> PlanJson.write(query.explain(), out));
      return;
    }
    Format format =
        switch (query.form()) {
          case SELECT, ASK -> Negotiation.choose(call, Negotiation.ROWS);
          case CONSTRUCT, DESCRIBE -> Negotiation.choose(call, Negotiation.TRIPLES);
        };
    call.response.send(Response.contentType(format), out -> query.write(format, out));
  }

  private void runUpdate(Call call, String text) {
    refuseThePast(call);
    if (call.parameters().has("explain")) {
      throw new HttpError(400, "Only a query can be explained; the update was not run");
    }
    Update update = store.update(text).withoutLocalFiles();
    configure(update, call, text, "using-graph-uri", "using-named-graph-uri");
    call.exchange.getResponseHeaders().put(EPOCH, update.execute());
    call.response.sendEmpty(204);
  }

  static void refuseThePast(Call call) {
    if (call.parameters().has("at")) {
      throw new HttpError(400, "The past cannot be changed: a write takes no \"at\"");
    }
  }

  private void configure(
      Request<?> request, Call call, String text, String defaultGraphs, String namedGraphs) {
    Parameters parameters = call.parameters();
    Duration timeout = timeout(parameters);
    request.base(endpoint(call));
    request.timeout(timeout);
    call.response.limitTo(timeout);
    List<Term> defaults = graphs(parameters, defaultGraphs);
    List<Term> named = graphs(parameters, namedGraphs);
    if (!defaults.isEmpty() || !named.isEmpty()) {
      request.dataset(defaults, named);
    }
    call.runs(request::cancel, text);
  }

  private String endpoint(Call call) {
    return site.rootUrl(call.exchange).concat("/sparql");
  }

  /** A client may shorten the limit. Other servers' clients send zeros and blanks here. */
  private @Nullable Duration timeout(Parameters parameters) {
    Duration timeout = options.timeout;
    for (String seconds : parameters.values("timeout")) {
      if (seconds.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")) {
        Duration asked = Duration.parse("PT" + seconds + "S");
        if (asked.isPositive() && (timeout == null || asked.compareTo(timeout) < 0)) {
          timeout = asked;
        }
      }
    }
    return timeout;
  }

  /** Forms send the parameter empty when nobody filled it in. */
  private static List<Term> graphs(Parameters parameters, String name) {
    List<Term> graphs = new ArrayList<>();
    for (String iri : parameters.values(name)) {
      if (!iri.isEmpty()) {
        graphs.add(GraphStoreRoute.graphName(iri));
      }
    }
    return graphs;
  }

  private static String directText(Call call, int limit) throws IOException {
    if (call.parameters().has("query") || call.parameters().has("update")) {
      throw new HttpError(400, "Send the request in the body or as a parameter, but not both");
    }
    byte[] body = RequestBody.read(call, limit);
    return Parameters.utf8(body, body.length);
  }

  private static String formText(Parameters parameters, String name, String rival) {
    String text = parameters.single(name);
    if (text == null || parameters.has(rival)) {
      throw new HttpError(
          400,
          "A form needs a parameter %s, and none named %s. Bare text needs the type application/sparql-%s"
              .formatted(name, rival, name));
    }
    return text;
  }

  private static HttpError unsupportedType(String direct) {
    return new HttpError(415, "The Content-Type must be " + direct + " or " + FORM);
  }
}
