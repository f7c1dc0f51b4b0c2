package dev.triglyph.store.engine.join;

import dev.triglyph.store.engine.Batch;
import dev.triglyph.store.engine.MemoryBudget;
import dev.triglyph.store.engine.rows.Columns;
import dev.triglyph.store.engine.rows.RowSet;
import dev.triglyph.store.engine.rows.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Rows in memory, with those of one key side by side in the order they came. Dense keys are looked
 * up in an array, and others by hashing. Without a key, all rows match. Any thread may probe it.
 */
final class JoinTable {
  private static final int NUMBERS_PER_ROW = 24;

  private final Rows rows;
  private final int[] keys;
  private final @Nullable DenseKeys dense;
  private final @Nullable RowSet hashed;

  /** The first row of each key's number. For hashed keys, 0 stands for an unknown key. */
  private final int[] firstRows;

  private JoinTable(Rows rows, int[] keys, @Nullable DenseKeys dense) {
    this.rows = rows;
    this.keys = keys;
    this.dense = dense;
    hashed = dense == null && keys.length > 0 ? new RowSet(keys) : null;
    if (keys.length == 0) {
      firstRows = new int[] {0, rows.size()};
    } else if (dense != null && Columns.ascends(rows.column(keys[0]), rows.size())) {
      firstRows = indexSorted(dense, rows.column(keys[0]), rows.size());
    } else {
      firstRows = cluster();
    }
  }

  /** Indexes the rows, and may reorder them. Null if the memory for that is refused. */
  static @Nullable JoinTable of(Rows rows, int[] keys, @Nullable MemoryBudget memory) {
    int size = rows.size();
    long limit = (long) NUMBERS_PER_ROW * size + 64;
    DenseKeys dense = keys.length == 1 ? DenseKeys.of(rows.column(keys[0]), size, limit) : null;
    long indexBytes = dense != null ? 4L * dense.count() : new RowSet(keys).bytesFor(size);
    boolean fits = memory == null || keys.length == 0 || memory.tryReserve(indexBytes + 16L * size);
    return fits ? new JoinTable(rows, keys, dense) : null;
  }

  private static int[] indexSorted(DenseKeys dense, long[] ids, int size) {
    int[] firstRows = new int[dense.count() + 1];
    for (int row = 0; row < size; row++) {
      firstRows[dense.numberOf(ids[row]) + 1] = row + 1;
    }
    for (int number = 0, row = 0; number < firstRows.length; number++) {
      row = Math.max(row, firstRows[number]);
      firstRows[number] = row;
    }
    return firstRows;
  }

  /** A counting sort of the rows by the numbers of their keys. */
  private int[] cluster() {
    int size = rows.size();
    int[] numbers = new int[size];
    int[] firsts = new int[number(numbers) + 2];
    for (int number : numbers) {
      firsts[number + 2]++;
    }
    for (int number = 2; number < firsts.length; number++) {
      firsts[number] += firsts[number - 1];
    }
    int[] positions = new int[size];
    for (int row = 0; row < size; row++) {
      positions[firsts[numbers[row] + 1]++] = row;
    }
    rows.reorder(positions, size);
    return firsts;
  }

  /** Writes each row's number, and returns how many numbers there are. */
  private int number(int[] numbers) {
    if (hashed != null) {
      hashed.add(rows.asBatch(), numbers);
      for (int row = 0; row < numbers.length; row++) {
        numbers[row]++;
      }
      return hashed.size() + 1;
    }
    long[] ids = rows.column(keys[0]);
    for (int row = 0; dense != null && row < numbers.length; row++) {
      numbers[row] = dense.numberOf(ids[row]);
    }
    return dense == null ? 1 : dense.count();
  }

  Rows rows() {
    return rows;
  }

  /** Matches the left rows from {@code from} on, whose keys are in the given slots. */
  void probe(Batch left, int[] leftKeys, int from, Matches matches) {
    int to = left.size();
    int[] starts = matches.starts;
    int[] ends = matches.ends;
    if (dense != null) {
      probeDense(dense, left.column(leftKeys[0]), from, to, starts, ends);
    } else if (hashed != null) {
      hashed.find(left, leftKeys, from, starts);
      for (int row = from; row < to; row++) {
        ends[row] = firstRows[starts[row] + 2];
        starts[row] = firstRows[starts[row] + 1];
      }
    } else {
      matches.setAll(from, to, 0, rows.size());
    }
    matches.finish(rows, to, false);
  }

  private void probeDense(
      DenseKeys numbers, long[] ids, int from, int to, int[] starts, int[] ends) {
    int[] firsts = firstRows;
    for (int row = from; row < to; row++) {
      int number = numbers.numberOf(ids[row]);
      starts[row] = firsts[number];
      ends[row] = firsts[number + 1];
    }
  }

  /** For a table with one key column: the number of a key, which may have no rows. */
  int numberOf(long key) {
    return dense != null ? dense.numberOf(key) : hashed == null ? 0 : hashed.find(key) + 1;
  }

  /** The first row of a number, which is where the rows of the number before it end. */
  int firstRow(int number) {
    return firstRows[number];
  }
}
