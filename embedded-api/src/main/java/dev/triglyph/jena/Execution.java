package dev.triglyph.jena;

import dev.triglyph.Request;
import dev.triglyph.TriglyphException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.query.QueryDeniedException;
import org.apache.jena.query.QueryExecException;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.sparql.util.Symbol;
import org.apache.jena.update.UpdateException;

/** Runs a request as Jena's callers expect: their context's switches, and their exceptions. */
final class Execution {
  private static final Symbol TDB_UNION =
      Symbol.create("http://jena.hpl.hp.com/TDB#unionDefaultGraph");
  private static final Symbol TDB2_UNION =
      Symbol.create("http://jena.apache.org/TDB#unionDefaultGraph");
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  private final Request<?> request;
  private final AtomicBoolean cancelSignal;

  Execution(Request<?> request, Context context) {
    this.request = request;
    cancelSignal = Context.getOrSetCancelSignal(context);
    if (context.isTrue(TDB_UNION) || context.isTrue(TDB2_UNION)) {
      request.unionDefaultGraph(true);
    }
  }

  /** Jena's time limits and abort() only raise a flag, so something must watch that meanwhile. */
  <T> T call(Supplier<T> work) {
    AtomicBoolean done = new AtomicBoolean();
    Thread watcher =
        Thread.startVirtualThread(
            () -> {
              while (!done.get() && !cancelSignal.get()) {
                LockSupport.parkNanos(POLL_INTERVAL.toNanos());
              }
              if (cancelSignal.get()) {
                request.cancel();
              }
            });
    try {
      return work.get();
    } catch (TriglyphException failure) {
      throw translate(failure);
    } finally {
      done.set(true);
      LockSupport.unpark(watcher);
    }
  }

  private static RuntimeException translate(TriglyphException failure) {
    String message = failure.getMessage();
    return switch (failure.kind()) {
      case TIMEOUT, CANCELLED -> new QueryCancelledException();
      case FORBIDDEN -> new QueryDeniedException(message, failure);
      case UPDATE -> new UpdateException(message, failure);
      case SYNTAX, LIMIT, UNSUPPORTED, REMOTE, OUT_OF_MEMORY ->
          new QueryExecException(message, failure);
      default -> failure;
    };
  }
}
