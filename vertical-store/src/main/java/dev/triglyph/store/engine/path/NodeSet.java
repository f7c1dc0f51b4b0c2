package dev.triglyph.store.engine.path;

import java.util.Arrays;

/**
 * A set of ids: a hash table of 64-bit bitmaps, so that ids that lie close take about a bit each.
 */
final class NodeSet {
  private static final int FIRST_BITS = 5;

  /** Each entry is a word's number, then its bits. An entry without bits is free. */
  private long[] table = new long[2 << FIRST_BITS];

  private int bits = FIRST_BITS;
  private int words;

  /** Adds an id, and returns whether it is new. */
  boolean add(long id) {
    int entry = entryOf(id >>> 6);
    long before = table[entry + 1];
    table[entry] = id >>> 6;
    table[entry + 1] = before | 1L << id;
    if (before == 0 && ++words > 1 << (bits - 1)) {
      grow();
    }
    return (before & 1L << id) == 0;
  }

  void clear() {
    // A table left large by one search must not slow down the clearing after many small ones.
    if (bits > FIRST_BITS && words < 1 << (bits - 4)) {
      bits = FIRST_BITS;
      table = new long[2 << bits];
    } else if (words > 0) {
      Arrays.fill(table, 0);
    }
    words = 0;
  }

  private int entryOf(long word) {
    int entry = (int) (word * 0x9E3779B97F4A7C15L >>> (64 - bits)) << 1;
    while (table[entry] != word && table[entry + 1] != 0) {
      entry = (entry + 2) & (table.length - 1);
    }
    return entry;
  }

  private void grow() {
    long[] old = table;
    table = new long[2 << ++bits];
    for (int source = 0; source < old.length; source += 2) {
      if (old[source + 1] != 0) {
        int entry = entryOf(old[source]);
        table[entry] = old[source];
        table[entry + 1] = old[source + 1];
      }
    }
  }
}
