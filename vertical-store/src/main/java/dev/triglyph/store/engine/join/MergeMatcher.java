package dev.triglyph.store.engine.join;

import dev.triglyph.store.engine.Batch;
import dev.triglyph.store.engine.Execution;
import dev.triglyph.store.engine.MemoryBudget;
import dev.triglyph.store.engine.Operator;
import dev.triglyph.store.engine.Slots;
import dev.triglyph.store.engine.rows.Columns;
import dev.triglyph.store.engine.rows.RowFile;
import dev.triglyph.store.engine.rows.Rows;
import dev.triglyph.tables.term.Ids;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Matches sorted left rows against a window on a sorted right side. The window's last run may go on
 * in the next batch, so only keys below it are matched. A run too long for memory goes to disk.
 */
final class MergeMatcher implements Matcher {
  /** Up to this many ids for each row, an array by key beats comparing, which mispredicts. */
  private static final int DENSE_SPAN_PER_ROW = 12;

  private final Operator right;
  private final int key;
  private final Execution execution;
  private final Rows window;
  private final MemoryBudget memory;

  /** The window holds all right rows of use with keys up to this. */
  private long completeUpTo = -1;

  private long lastLeftKey;
  private int position;
  private int[] firstRows = Slots.NONE;
  private @Nullable RowFile longRunFile;
  private @Nullable ReplayMatcher longRun;
  private long longRunKey;

  MergeMatcher(Operator right, int[] rightColumns, int key, Execution execution) {
    this.right = right;
    this.key = key;
    this.execution = execution;
    window = new Rows(rightColumns);
    memory = execution.memory().account();
  }

  @Override
  public void match(Batch left, int from, Matches matches) {
    long[] keys = left.column(key);
    while (completeUpTo < keys[from]) {
      advance(keys[from]);
    }
    int to;
    if (longRun != null && keys[from] == longRunKey) {
      to = Columns.upperBound(keys, from, left.size(), longRunKey);
      longRun.match(from, to, matches);
    } else {
      to = Columns.upperBound(keys, from, left.size(), completeUpTo);
      matchWindow(keys, from, to, matches);
      matches.finish(window, to, false);
    }
    lastLeftKey = keys[to - 1];
  }

  private void advance(long wanted) {
    window.dropFirst(Columns.gallop(window.column(key), position, window.size(), wanted));
    position = 0;
    if (window.size() == 0) {
      right.seek(wanted);
    } else if (window.size() > execution.batchRows()
        && !memory.tryGrowTo(window.bytesFor(2L * window.size()))) {
      spillRun(wanted);
      return;
    }
    append(right.next(), wanted);
  }

  private void append(@Nullable Batch batch, long lowest) {
    if (batch == null) {
      completeUpTo = Ids.END;
      return;
    }
    long[] keys = batch.column(key);
    window.append(batch, Columns.gallop(keys, 0, batch.size(), lowest), batch.size());
    completeUpTo = keys[batch.size() - 1] - 1;
  }

  /** The window holds nothing but the start of this key's run. */
  private void spillRun(long runKey) {
    closeLongRun();
    RowFile file = new RowFile(window.slots(), execution);
    longRunFile = file;
    for (int from = 0; from < window.size(); from += execution.batchRows()) {
      file.append(window.asBatch(), from, Math.min(window.size(), from + execution.batchRows()));
    }
    window.resize(0);
    Batch batch = right.next();
    for (; batch != null; batch = right.next()) {
      int end = Columns.upperBound(batch.column(key), 0, batch.size(), runKey);
      if (end > 0) {
        file.append(batch, 0, end);
      }
      if (end < batch.size()) {
        break;
      }
    }
    append(batch, runKey + 1);
    longRun = new ReplayMatcher(file.endRun(), window.slots());
    longRunKey = runKey;
  }

  private void matchWindow(long[] keys, int from, int to, Matches matches) {
    long[] rightKeys = window.column(key);
    int start = Columns.gallop(rightKeys, position, window.size(), keys[from]);
    int end = Columns.upperBound(rightKeys, start, window.size(), keys[to - 1]);
    position = start;
    long span = keys[to - 1] - keys[from] + 1;
    if (start == end) {
      matches.setAll(from, to, 0, 0);
    } else if (span + end - start <= (long) DENSE_SPAN_PER_ROW * 2 * (to - from)) {
      indexByKey(rightKeys, start, end, keys[from], (int) span);
      lookUp(keys, from, to, matches.starts, matches.ends);
    } else {
      search(keys, from, to, end, matches);
    }
  }

  private void indexByKey(long[] rightKeys, int start, int end, long lowest, int span) {
    int[] firsts = Columns.atLeast(firstRows, span + 1);
    firstRows = firsts;
    Arrays.fill(firsts, 0, span + 1, start);
    for (int row = start; row < end; row++) {
      firsts[(int) (rightKeys[row] - lowest) + 1] = row + 1;
    }
    for (int i = 0, row = start; i <= span; i++) {
      row = Math.max(row, firsts[i]);
      firsts[i] = row;
    }
  }

  private void lookUp(long[] keys, int from, int to, int[] starts, int[] ends) {
    int[] firsts = firstRows;
    long lowest = keys[from];
    for (int row = from; row < to; row++) {
      int at = (int) (keys[row] - lowest);
      starts[row] = firsts[at];
      ends[row] = firsts[at + 1];
    }
  }

  private void search(long[] keys, int from, int to, int limit, Matches matches) {
    long[] rightKeys = window.column(key);
    int start = position;
    int end = position;
    for (int row = from; row < to; row++) {
      if (row == from || keys[row] != keys[row - 1]) {
        start = Columns.gallop(rightKeys, end, limit, keys[row]);
        end = Columns.gallop(rightKeys, start, limit, keys[row] + 1);
      }
      matches.set(row, start, end);
    }
  }

  @Override
  public long nextUsefulKey() {
    if (completeUpTo < 0 || (longRun != null && lastLeftKey == longRunKey)) {
      return Ids.UNBOUND;
    }
    long[] keys = window.column(key);
    position = Columns.gallop(keys, position, window.size(), lastLeftKey);
    return position < window.size() ? keys[position] : Ids.END;
  }

  private void closeLongRun() {
    if (longRunFile != null) {
      longRunFile.close();
    }
  }

  @Override
  public void close() {
    try (right;
        memory) {
      closeLongRun();
    }
  }
}
