package dev.triglyph.browse.layout;

import dev.triglyph.browse.graph.Longs;
import dev.triglyph.tables.io.Scratch;
import dev.triglyph.tables.io.Section;
import dev.triglyph.tables.io.Spool;
import java.io.IOException;

/** A list of longs for each of many nodes, in scratch files. Any thread may read it. */
final class NodeLists {
  private final Spool startSpool;
  private final Spool itemSpool;
  private Section starts = Section.EMPTY;
  private Section items = Section.EMPTY;

  NodeLists(Scratch scratch) throws IOException {
    startSpool = scratch.newSpool();
    itemSpool = scratch.newSpool();
    startSpool.writeLong(0);
  }

  /** Adds the next node's list. */
  void add(long[] list, int from, int to) throws IOException {
    for (int i = from; i < to; i++) {
      itemSpool.writeLong(list[i]);
    }
    startSpool.writeLong(itemSpool.size());
  }

  /** Ends the adding. */
  void finish() throws IOException {
    starts = startSpool.finish();
    items = itemSpool.finish();
  }

  /** Makes the target the node's list. */
  void read(int node, Longs target) {
    long start = starts.getLong((long) node * Long.BYTES);
    int count = (int) ((starts.getLong((node + 1L) * Long.BYTES) - start) / Long.BYTES);
    items.copy(start, target.resize(count), 0, count);
  }

  void discard() throws IOException {
    startSpool.discard();
    itemSpool.discard();
  }
}
