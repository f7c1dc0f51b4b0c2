package dev.triglyph.store.engine.flow;

import dev.triglyph.store.engine.Execution;
import dev.triglyph.store.engine.IdRanges;
import dev.triglyph.store.engine.Operator;
import dev.triglyph.store.engine.Plan;
import dev.triglyph.store.engine.Tuning;
import dev.triglyph.store.engine.rows.Columns;
import dev.triglyph.tables.term.Ids;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A plan's rows, dealt out for several threads. Each lane takes every n-th key range, so that a
 * query gives its rows in the same order on every run, however the threads are scheduled.
 */
public final class Lanes implements AutoCloseable {
  private static final int PARTS_PER_LANE = 8;
  private static final int COST_PER_ROW = 5;

  private final Execution execution;
  private final List<Operator> lanes = new ArrayList<>();

  /** A plan that is small, or that cannot be split, has one lane. */
  public Lanes(Plan plan, Execution execution) {
    this.execution = execution;
    Tuning tuning = execution.tuning();
    double worthwhile = plan.shape().estimatedCost() / COST_PER_ROW / tuning.rowsPerPart();
    int count = (int) Math.min(tuning.threads(), worthwhile);
    if (count < 2 || !plan.splittable()) {
      lanes.add(plan.open(execution));
      return;
    }
    plan.prepare(execution);
    int parts = count * (int) Math.min(PARTS_PER_LANE, worthwhile / count);
    List<IdRanges> ranges = ranges(plan.splitKeys(execution, parts));
    for (int lane = 0; lane < Math.min(count, ranges.size()); lane++) {
      int first = lane;
      lanes.add(
          new Concatenation(
              turn -> {
                int part = first + turn * count;
                return part < ranges.size() ? plan.open(execution, ranges.get(part)) : null;
              }));
    }
  }

  private Lanes(Operator lane, Execution execution) {
    this.execution = execution;
    lanes.add(lane);
  }

  /** One lane with all rows, which are still computed on several threads. */
  public static Lanes gathered(Plan plan, Execution execution) {
    return new Lanes(Gather.rowsOf(plan, execution), execution);
  }

  private static List<IdRanges> ranges(long[] keys) {
    Arrays.sort(keys);
    int count = Columns.dropRepeats(keys, keys.length);
    List<IdRanges> ranges = new ArrayList<>();
    long first = 0;
    for (int i = 0; i < count; i++) {
      if (keys[i] > first) {
        ranges.add(IdRanges.of(first, keys[i] - 1));
        first = keys[i];
      }
    }
    ranges.add(IdRanges.of(first, Ids.END));
    return ranges;
  }

  public int count() {
    return lanes.size();
  }

  public Operator get(int lane) {
    return lanes.get(lane);
  }

  /** Runs the task for each lane, side by side, and returns when all have ended. */
  public void run(IntConsumer task) {
    Workers.run(execution, lanes.size(), task);
  }

  @Override
  public void close() {
    lanes.forEach(Operator::close);
  }
}
