package dev.triglyph.tables.column;

import dev.triglyph.tables.RowCursor;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of one graph, which visits only the blocks that are listed for it. */
public final class GraphCursor implements RowCursor {
  private final BlockCursor rows;
  private final long blockCount;
  private final long graph;
  private final BlockCursor listing;
  private final long listingBase;
  private final long[] listedGraph = new long[1];
  private final long[] listedBlock = new long[1];

  /** The listing has a row (graph, listingBase + block) for each block that holds the graph. */
  public GraphCursor(SortedRows table, long graph, SortedRows listing, long listingBase) {
    rows = table.cursor();
    blockCount = table.blockCount();
    this.graph = graph;
    this.listing = listing.cursor();
    this.listingBase = listingBase;
  }

  @Override
  public void seek(long key, long value) {
    rows.seek(key, value);
  }

  @Override
  public int read(
      long lastKey,
      long[] keys,
      long @Nullable [] values,
      long @Nullable [] graphs,
      int offset,
      int limit) {
    int done = 0;
    while (done < limit && (rows.position < rows.blockRows || enterNextListed())) {
      long[] blockKeys = rows.keyColumn.all();
      long[] blockValues = values == null ? blockKeys : rows.valueColumn.all();
      long[] blockGraphs = rows.graphColumn.all();
      int at = rows.position;
      for (; at < rows.blockRows && done < limit && blockKeys[at] <= lastKey; at++) {
        if (blockGraphs[at] == graph) {
          keys[offset + done] = blockKeys[at];
          if (values != null) {
            values[offset + done] = blockValues[at];
          }
          if (graphs != null) {
            graphs[offset + done] = graph;
          }
          done++;
        }
      }
      rows.position = at;
      if (at < rows.blockRows) {
        break;
      }
    }
    return done;
  }

  private boolean enterNextListed() {
    listing.seek(graph, listingBase + rows.block + 1);
    if (listing.read(graph, listedGraph, listedBlock, null, 0, 1) == 0
        || listedBlock[0] - listingBase >= blockCount) {
      return false;
    }
    rows.enter(listedBlock[0] - listingBase);
    return true;
  }
}
