package dev.triglyph.http;

import dev.triglyph.TriglyphException;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import io.undertow.util.Methods;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Takes each request to its route, and each failure to a status. */
final class Router implements HttpHandler {
  /** Where a route runs. */
  enum Lane {
    /** On the I/O thread, so it must never block. */
    IMMEDIATE,
    /** On a worker, even when the server is full. For brief work that operators depend on. */
    RESERVED,
    /** On a worker, within the limits on requests in flight. */
    LIMITED
  }

  private record Entry(String path, Lane lane, Route route) {}

  private static final Route OPTIONS = call -> call.response.sendEmpty(204);

  private final Map<String, Entry> entries = new HashMap<>();
  private final List<Entry> trees = new ArrayList<>();
  private final Site site;
  private final Guard guard;
  private final Workload workload;
  private final Metrics metrics;
  private final RequestLog log;

  Router(Site site, Guard guard, Workload workload, Metrics metrics, RequestLog log) {
    this.site = site;
    this.guard = guard;
    this.workload = workload;
    this.metrics = metrics;
    this.log = log;
  }

  /** Routes one path, with or without a "/" after it. */
  Router add(String path, Lane lane, Route route) {
    Entry entry = new Entry(path, lane, route);
    entries.put(path, entry);
    entries.put(path + "/", entry);
    return this;
  }

  /** Routes a path and all below it. */
  Router addTree(String path, Lane lane, Route route) {
    trees.add(new Entry(path, lane, route));
    return add(path, lane, route);
  }

  @Override
  public void handleRequest(HttpServerExchange exchange) {
    // A proxy may pass its prefix on, or strip it.
    String path = exchange.getRequestPath();
    String stripped = site.withoutPrefix(path);
    // Under the prefix /data, that path stays the Graph Store's, and the overview is at /data/.
    boolean namesRoute = !path.endsWith("/") && entries.containsKey(path) && "/".equals(stripped);
    if (stripped != null && !namesRoute && find(stripped) != null) {
      path = stripped;
    }
    Entry entry = find(path);
    Call call = new Call(exchange, path, workload);
    try {
      site.checkHost(exchange);
      guard.shareAcrossOrigins(exchange);
      if (entry == null) {
        throw new HttpError(404, "Nothing is here. Queries go to /sparql");
      }
      if (exchange.getRequestMethod().equals(Methods.OPTIONS)) {
        run(OPTIONS, entry.path, call);
      } else if (entry.lane == Lane.IMMEDIATE) {
        run(entry.route, entry.path, call);
      } else {
        if (entry.lane == Lane.LIMITED) {
          workload.admit(call);
        }
        exchange.dispatch((HttpHandler) _ -> run(entry.route, entry.path, call));
      }
    } catch (HttpError refusal) {
      if (refusal.status == 503) {
        exchange.getResponseHeaders().put(Headers.RETRY_AFTER, 1);
      }
      call.response.fail(refusal);
      record(entry == null ? "other" : entry.path, call);
    }
  }

  private @Nullable Entry find(String path) {
    Entry exact = entries.get(path);
    if (exact != null) {
      return exact;
    }
    for (Entry tree : trees) {
      if (path.startsWith(tree.path + "/")) {
        return tree;
      }
    }
    return null;
  }

  private void run(Route route, String name, Call call) {
    try {
      route.answer(call);
    } catch (IOException | RuntimeException | Error failure) {
      call.response.fail(explain(failure, call));
    } finally {
      record(name, call);
      workload.release(call);
    }
  }

  private static HttpError explain(Throwable failure, Call call) {
    HttpError stopped = call.whyStopped();
    HttpError error =
        switch (failure) {
          case HttpError own -> own;
          case TriglyphException cancelled
              when cancelled.kind() == TriglyphException.Kind.CANCELLED && stopped != null ->
              stopped;
          case TriglyphException known -> HttpError.of(known);
          case OutOfMemoryError _ -> new HttpError(503, "The server is short of memory");
          default -> new HttpError(500, "The request failed. The server's log has the cause");
        };
    if (error.status == 500 || failure instanceof OutOfMemoryError) {
      LoggerFactory.getLogger(Router.class).error("Request {} failed", call.id, failure);
    }
    return error;
  }

  private void record(String route, Call call) {
    long nanos = call.ageNanos();
    metrics.count(route, call.response.status(), nanos);
    log.add(call, nanos);
  }
}
