package dev.triglyph.jena;

import dev.triglyph.Request;
import dev.triglyph.TriglyphException;
import dev.triglyph.Update;
import dev.triglyph.tables.term.Term;
import java.util.function.Supplier;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.query.QueryDeniedException;
import org.apache.jena.query.QueryExecException;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.sparql.util.Symbol;
import org.apache.jena.update.UpdateException;

/** Runs a request as Jena's callers expect: their context's switches, and their exceptions. */
final class Execution {
  private static final Symbol TDB_UNION =
      Symbol.create("http://jena.hpl.hp.com/TDB#unionDefaultGraph");
  private static final Symbol TDB2_UNION =
      Symbol.create("http://jena.apache.org/TDB#unionDefaultGraph");

  private Execution() {}

  /** Jena's time limits and its abort() both raise the context's cancel signal. */
  static void configure(Request<?> request, Context context) {
    request.cancelWhen(Context.getOrSetCancelSignal(context)::get);
    if (context.isTrue(TDB_UNION) || context.isTrue(TDB2_UNION)) {
      request.defaultGraph(new Term.Iri(Quad.unionGraph.getURI()));
    }
  }

  static <T> T call(Supplier<T> work) {
    try {
      return work.get();
    } catch (TriglyphException failure) {
      throw translate(failure);
    }
  }

  static void update(Update update) {
    try {
      update.execute();
    } catch (TriglyphException failure) {
      throw failure.kind() == TriglyphException.Kind.REMOTE
          ? new UpdateException(failure.getMessage(), failure)
          : translate(failure);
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
