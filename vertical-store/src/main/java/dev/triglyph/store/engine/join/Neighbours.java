package dev.triglyph.store.engine.join;

import dev.triglyph.store.engine.Execution;
import dev.triglyph.store.engine.rows.Columns;
import dev.triglyph.store.engine.scan.TableRows;
import dev.triglyph.tables.Order;
import dev.triglyph.tables.RowCursor;
import dev.triglyph.tables.term.Ids;
import org.jspecify.annotations.Nullable;

/** Walks the values of one key after another in a table of a merged scope, for one thread. */
public final class Neighbours {
  private static final int BUFFER_ROWS = 64;

  private final RowCursor cursor;
  private final LoadedTable loaded;
  private final long[] keyBuffer = new long[BUFFER_ROWS];
  private final int bufferRows;
  private @Nullable JoinTable table;
  private long[] values = new long[BUFFER_ROWS];
  private long key;
  private int position;
  private int end;
  private boolean cursorHasMore;

  public Neighbours(TableRows rows, Order order, Execution execution) {
    cursor = rows.cursor(order);
    loaded = LoadedTable.of(rows, order, execution);
    bufferRows = Math.min(BUFFER_ROWS, execution.batchRows());
  }

  /** Starts on a key's values. */
  public void open(long newKey) {
    if (table == null) {
      table = loaded.expect(1);
      values = table == null ? values : table.rows().column(LoadedTable.VALUE);
    }
    key = newKey;
    if (table == null) {
      cursor.seek(key, Ids.UNBOUND);
      refill();
    } else {
      int number = table.numberOf(key);
      position = table.firstRow(number);
      end = table.firstRow(number + 1);
      cursorHasMore = false;
    }
  }

  /** The next value, or {@code Ids.END}. */
  public long next() {
    if (position == end && cursorHasMore) {
      refill();
    }
    return position < end ? values[position++] : Ids.END;
  }

  /**
   * Skips to the first value that is not below the given one, and returns it or {@code Ids.END}.
   */
  long atLeast(long value) {
    if (position < end && values[position] >= value) {
      return values[position];
    }
    position = Columns.gallop(values, position, end, value);
    if (position == end && cursorHasMore) {
      cursor.seek(key, value);
      refill();
    }
    return position < end ? values[position] : Ids.END;
  }

  private void refill() {
    position = 0;
    end = cursor.read(key, keyBuffer, values, null, 0, bufferRows);
    cursorHasMore = end == bufferRows;
  }
}
