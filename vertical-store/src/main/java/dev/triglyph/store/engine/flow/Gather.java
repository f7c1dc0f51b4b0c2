package dev.triglyph.store.engine.flow;

import dev.triglyph.store.engine.Batch;
import dev.triglyph.store.engine.Execution;
import dev.triglyph.store.engine.IdRanges;
import dev.triglyph.store.engine.Operator;
import dev.triglyph.store.engine.Plan;
import dev.triglyph.store.engine.rows.HeldRows;
import dev.triglyph.store.engine.rows.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Computes its input on several threads, and loses its order. The lanes work in rounds of a bounded
 * number of rows, so no thread is held while a slow client reads.
 */
public final class Gather extends Plan {
  private static final int BATCHES_PER_ROUND = 32;

  public Gather(Shape shape, Plan input) {
    super(shape, input);
  }

  @Override
  protected Operator start(Execution execution, IdRanges part) {
    return new DeferredOperator(() -> rowsOf(inputs().getFirst(), execution));
  }

  /** A plan's rows in no particular order, computed on as many threads as that is worth. */
  public static Operator rowsOf(Plan plan, Execution execution) {
    Lanes lanes = new Lanes(plan, execution);
    return lanes.count() == 1 ? lanes.get(0) : new Rounds(lanes, plan.columns(), execution);
  }

  private static final class Rounds implements Operator {
    private final Lanes lanes;
    private final Execution execution;
    private final Rows[] produced;
    private final Operator rows = new Concatenation(this::laneRows);

    Rounds(Lanes lanes, int[] columns, Execution execution) {
      this.lanes = lanes;
      this.execution = execution;
      produced = new Rows[lanes.count()];
      for (int lane = 0; lane < produced.length; lane++) {
        produced[lane] = new Rows(columns);
      }
    }

    private @Nullable Operator laneRows(int turn) {
      int lane = turn % produced.length;
      if (lane == 0 && !runRound()) {
        return null;
      }
      return new HeldRows(produced[lane], execution).read(IdRanges.ALL);
    }

    private boolean runRound() {
      lanes.run(this::fill);
      for (Rows laneRows : produced) {
        if (laneRows.size() > 0) {
          return true;
        }
      }
      return false;
    }

    private void fill(int lane) {
      Rows target = produced[lane];
      target.resize(0);
      int width = Math.max(1, target.slots().length / 4);
      int quota = Math.max(1, BATCHES_PER_ROUND / width - 1) * execution.batchRows();
      while (target.size() < quota) {
        Batch batch = lanes.get(lane).next();
        if (batch == null) {
          return;
        }
        target.append(batch);
      }
    }

    @Override
    public @Nullable Batch next() {
      return rows.next();
    }

    @Override
    public void close() {
      lanes.close();
    }
  }
}
