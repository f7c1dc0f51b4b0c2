package dev.triglyph.tables.column;

import dev.triglyph.tables.RowCursor;

/** Room for a few rows, as three columns. */
public final class RowBatch {
  public final long[] keys;
  public final long[] values;
  public final long[] graphs;
  public int count;

  public RowBatch(int capacity) {
    keys = new long[capacity];
    values = new long[capacity];
    graphs = new long[capacity];
  }

  /** Takes the next rows up to a key, and says whether there were any. */
  public boolean read(RowCursor cursor, long lastKey) {
    count = cursor.read(lastKey, keys, values, graphs, 0, keys.length);
    return count > 0;
  }

  /** Takes the next rows, and says whether there were any. */
  public boolean fill(RowFeed feed) {
    count = feed.fill(keys, values, graphs);
    return count > 0;
  }
}
