package dev.triglyph.tables.column;

import dev.triglyph.tables.io.ContentsReader;
import dev.triglyph.tables.io.ContentsWriter;
import dev.triglyph.tables.io.Section;
import java.io.IOException;

/** One list of sorted (key, value, graph) rows, and the search of its sparse index. Thread-safe. */
public final class SortedRows {
  public static final SortedRows EMPTY = load(ContentsReader.empty());

  private static final int GALLOP_SHIFT = 3;
  private static final int LONGEST_GALLOP = 64;

  private final RowStore store;
  private final RowStore.Place place;
  private final Section index;
  private final long blockCount;

  public SortedRows(RowStore store, RowStore.Place place) {
    this.store = store;
    this.place = place;
    index = store.index();
    blockCount = Math.ceilDiv(place.rowCount(), 1 << store.blockShift());
  }

  public static SortedRows load(ContentsReader contents) {
    return new SortedRows(
        RowStore.load(contents),
        new RowStore.Place(contents.takeNumber(), contents.takeNumber(), contents.takeNumber()));
  }

  /** Saves a list together with its store. */
  public void save(ContentsWriter contents) throws IOException {
    store.save(contents);
    contents.putNumber(place.firstEntry());
    contents.putNumber(place.rowCount());
    contents.putNumber(place.usualGraph());
  }

  public long rowCount() {
    return place.rowCount();
  }

  public BlockCursor cursor() {
    return new BlockCursor(this);
  }

  /** The first key of the row's block, or the last key for a row past the end. There are rows. */
  public long keyNear(long row) {
    long entry = row >= rowCount() ? blockCount : Math.max(row, 0) >>> store.blockShift();
    return index.getLong(entryOffset(entry));
  }

  RowStore store() {
    return store;
  }

  long usualGraph() {
    return place.usualGraph();
  }

  long blockCount() {
    return blockCount;
  }

  /** Reads a block's entry, and the key and value of the entry after it. */
  void readEntry(long block, long[] target) {
    index.copy(entryOffset(block), target, 0, target.length);
  }

  /** The last block that starts before the row, given that {@code low} does. */
  long findBlockFrom(long low, long key, long value) {
    long before = low;
    for (long step = 1; step <= LONGEST_GALLOP && low + step < blockCount; step <<= GALLOP_SHIFT) {
      if (!startsBefore(low + step, key, value)) {
        return findBlock(before, low + step, key, value);
      }
      before = low + step;
    }
    return findBlock(before, blockCount, key, value);
  }

  /** The last block in the range that starts before the row, or else the first. */
  long findBlock(long from, long to, long key, long value) {
    long low = from;
    long high = to;
    while (high - low > 1) {
      long middle = (low + high) >>> 1;
      if (startsBefore(middle, key, value)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean startsBefore(long block, long key, long value) {
    long offset = entryOffset(block);
    long firstKey = index.getLong(offset);
    return firstKey < key || firstKey == key && index.getLong(offset + Long.BYTES) < value;
  }

  private long entryOffset(long block) {
    return (place.firstEntry() + block) * RowWriter.ENTRY_BYTES;
  }
}
