package dev.triglyph.store.engine.group;

import dev.triglyph.store.engine.Batch;
import dev.triglyph.store.engine.Execution;
import dev.triglyph.store.engine.MemoryBudget;
import dev.triglyph.store.engine.Operator;
import dev.triglyph.store.engine.Slots;
import dev.triglyph.store.engine.rows.Columns;
import dev.triglyph.store.engine.rows.RowSet;
import dev.triglyph.store.engine.rows.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Groups without aggregates. Rows that differ only in the low six bits of their last key share one
 * entry and a bitmap, so millions of dense ids stay within the processor's cache.
 */
final class DistinctTable implements Groups {
  private static final long BIT_OF_ID = Long.SIZE - 1;

  private final int[] keys;
  private final int last;
  private final Execution execution;
  private final MemoryBudget memory;
  private final RowSet entries;
  private final Batch truncated = new Batch();
  private long[] bitmaps = {};
  private long[] words = {};
  private long[] bits = {};
  private int[] numbers = Slots.NONE;

  DistinctTable(int[] keys, Execution execution) {
    this.keys = keys;
    this.execution = execution;
    last = keys[keys.length - 1];
    memory = execution.memory().account();
    entries = new RowSet(keys);
  }

  @Override
  public boolean add(Batch batch) {
    int size = batch.size();
    if (words.length < size) {
      words = new long[size];
      bits = new long[size];
    }
    long[] ids = batch.column(last);
    truncated.share(batch, keys);
    truncated.setColumn(last, words);
    if (keys.length == 1 && ids[size - 1] >= ids[0] && ids[size - 1] - ids[0] < 8L * size) {
      truncated.setSize(foldNeighbours(ids, size));
    } else {
      for (int row = 0; row < size; row++) {
        words[row] = ids[row] & ~BIT_OF_ID;
        bits[row] = 1L << ids[row];
      }
    }
    return add(truncated, bits);
  }

  /** For ids that seem to ascend densely: one entry for each stretch that shares a word. */
  private int foldNeighbours(long[] ids, int size) {
    int count = 0;
    for (int row = 0; row < size; count++) {
      long word = ids[row] & ~BIT_OF_ID;
      long bitmap = 0;
      for (; row < size && (ids[row] & ~BIT_OF_ID) == word; row++) {
        bitmap |= 1L << ids[row];
      }
      words[count] = word;
      bits[count] = bitmap;
    }
    return count;
  }

  private boolean add(Batch rows, long[] rowBits) {
    long most = (long) entries.size() + rows.size();
    if (entries.size() > execution.batchRows()
        && !memory.tryGrowTo(entries.bytesFor(most) + most * Long.BYTES * (keys.length + 2))) {
      return false;
    }
    numbers = Columns.atLeast(numbers, rows.size());
    entries.add(rows, numbers);
    if (bitmaps.length < entries.size()) {
      bitmaps = Arrays.copyOf(bitmaps, Math.max(entries.size(), 2 * bitmaps.length));
    }
    for (int row = 0; row < rows.size(); row++) {
      bitmaps[numbers[row]] |= rowBits[row];
    }
    return true;
  }

  @Override
  public boolean merge(Groups other) {
    DistinctTable table = (DistinctTable) other;
    return add(table.entries.toRows().asBatch(), table.bitmaps);
  }

  @Override
  public Operator results(int[] columns) {
    Batch found = entries.toRows().asBatch();
    Rows output = new Rows(keys);
    return new Operator() {
      private int entry;

      @Override
      public @Nullable Batch next() {
        execution.check();
        int limit =
            (int) Math.min(execution.batchRows(), (long) Long.SIZE * (found.size() - entry));
        numbers = Columns.atLeast(numbers, limit);
        bits = bits.length < limit ? new long[limit] : bits;
        int count = 0;
        while (count < limit && entry < found.size()) {
          long bitmap = bitmaps[entry];
          for (; bitmap != 0 && count < limit; bitmap &= bitmap - 1) {
            numbers[count] = entry;
            bits[count++] = Long.numberOfTrailingZeros(bitmap);
          }
          bitmaps[entry] = bitmap;
          entry += bitmap == 0 ? 1 : 0;
        }
        output.select(found, numbers, count);
        long[] ids = output.column(last);
        for (int row = 0; row < count; row++) {
          ids[row] |= bits[row];
        }
        return count == 0 ? null : output.asBatch();
      }

      @Override
      public void close() {
        DistinctTable.this.close();
      }
    };
  }

  @Override
  public void close() {
    memory.close();
  }
}
