package dev.triglyph.store.engine.join;

import dev.triglyph.store.engine.Slots;
import dev.triglyph.store.engine.rows.Columns;
import dev.triglyph.store.engine.rows.Rows;
import java.util.Arrays;

/** The candidates of a stretch of left rows: for each, a range of right rows. */
public final class Matches {
  private static final Rows NO_ROWS = new Rows(Slots.NONE);

  /** By left row. The join may change them as it works through them. */
  int[] starts = Slots.NONE;

  int[] ends = Slots.NONE;
  Rows right = NO_ROWS;

  /** The left row after the stretch. */
  int to;

  /** Whether the same stretch has further candidates, which the next call gives. */
  boolean more;

  void reserve(int leftRows) {
    starts = Columns.atLeast(starts, leftRows);
    ends = Columns.atLeast(ends, leftRows);
  }

  public void set(int leftRow, int start, int end) {
    starts[leftRow] = start;
    ends[leftRow] = end;
  }

  void setAll(int from, int until, int start, int end) {
    Arrays.fill(starts, from, until, start);
    Arrays.fill(ends, from, until, end);
  }

  public void finish(Rows rightRows, int nextLeftRow, boolean moreCandidates) {
    right = rightRows;
    to = nextLeftRow;
    more = moreCandidates;
  }
}
