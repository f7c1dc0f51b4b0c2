package dev.triglyph.jena;

import dev.triglyph.Query;
import dev.triglyph.Row;
import dev.triglyph.Rows;
import dev.triglyph.sparql.jena.JenaTerms;
import dev.triglyph.tables.term.Term;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import org.apache.jena.atlas.io.IndentedWriter;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.engine.iterator.QueryIteratorBase;
import org.apache.jena.sparql.serializer.SerializationContext;
import org.apache.jena.sparql.util.Context;
import org.jspecify.annotations.Nullable;

/** A query's rows as Jena's bindings. An ASK has one empty solution, or none. */
final class Solutions extends QueryIteratorBase {
  private static final int MAX_READ_AHEAD = 512;

  private final Query query;
  private final Execution execution;
  private final @Nullable Rows rows;
  private final List<Var> variables;
  private final ArrayDeque<Binding> ahead = new ArrayDeque<>();
  private int readAhead = 16;
  private boolean ended;

  /** Starts at once, so that the query sees the store as it is when the caller asks. */
  Solutions(Query query, Context context) {
    super(Context.getOrSetCancelSignal(context));
    this.query = query;
    execution = new Execution(query, context);
    if (execution.call(query::form) == Query.Form.ASK) {
      rows = null;
      variables = List.of();
      if (execution.call(query::ask)) {
        ahead.add(BindingFactory.empty());
      }
    } else {
      rows = execution.call(query::select);
      variables = Var.varList(rows.variables());
    }
  }

  @Override
  protected boolean hasNextBinding() {
    if (ahead.isEmpty() && !ended && rows != null) {
      Iterator<Row> source = rows.iterator();
      ended = execution.call(() -> fill(source));
    }
    return !ahead.isEmpty();
  }

  @Override
  protected Binding moveToNextBinding() {
    return ahead.remove();
  }

  @Override
  protected void requestCancel() {
    query.cancel();
  }

  @Override
  protected void closeIterator() {
    if (rows != null) {
      rows.close();
    }
  }

  @Override
  public void output(IndentedWriter out, SerializationContext context) {
    out.print("Triglyph");
  }

  /** Reads some rows ahead, and tells whether those were the last. */
  private boolean fill(Iterator<Row> source) {
    while (ahead.size() < readAhead) {
      if (!source.hasNext()) {
        return true;
      }
      Row row = source.next();
      BindingBuilder binding = BindingFactory.builder();
      for (int column = 0; column < variables.size(); column++) {
        Term term = row.get(column);
        if (term != null) {
          binding.add(variables.get(column), JenaTerms.toNode(term));
        }
      }
      ahead.add(binding.build());
    }
    readAhead = Math.min(2 * readAhead, MAX_READ_AHEAD);
    return false;
  }
}
