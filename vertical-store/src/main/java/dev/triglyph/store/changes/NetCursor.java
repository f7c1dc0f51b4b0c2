package dev.triglyph.store.changes;

import static dev.triglyph.store.changes.Rows.STRIDE;

import dev.triglyph.tables.term.Ids;
import java.util.Arrays;
import java.util.List;

/**
 * The rows of one index across layers, each once, with its weights added up. Rows that add up to
 * zero are shown too: passing over them could take a seek through a whole dropped graph.
 */
public final class NetCursor {
  private final RunCursor[] parts;

  /** The parts from here on count with their sign reversed. */
  private final int firstSubtracted;

  private long first = Ids.END;
  private long second;
  private long third;
  private long fourth;
  private long weight;

  /** A cursor that must be sought before it is read. */
  public NetCursor(List<Layer> layers, Index index) {
    this(layers, List.of(), index);
  }

  /** A cursor over what the first layers change beyond the second. */
  public NetCursor(List<Layer> added, List<Layer> subtracted, Index index) {
    RunCursor[] cursors = new RunCursor[added.size() + subtracted.size()];
    firstSubtracted = open(added, index, cursors, 0);
    parts = Arrays.copyOf(cursors, open(subtracted, index, cursors, firstSubtracted));
  }

  private static int open(List<Layer> layers, Index index, RunCursor[] cursors, int count) {
    for (Layer layer : layers) {
      Run run = layer.run(index);
      if (run.size() > 0) {
        cursors[count++] = run.cursor();
      }
    }
    return count;
  }

  /** Moves to the first row that is not below the given one. */
  public void seek(long toFirst, long toSecond, long toThird, long toFourth) {
    for (RunCursor part : parts) {
      part.seek(toFirst, toSecond, toThird, toFourth);
    }
    next();
  }

  public void rewind() {
    seek(0, 0, 0, 0);
  }

  public void next() {
    first = Ids.END;
    for (RunCursor part : parts) {
      int at = part.row * STRIDE;
      if (part.hasRow() && Rows.isBelow(part.rows, at, first, second, third, fourth)) {
        first = part.rows[at];
        second = part.rows[at + 1];
        third = part.rows[at + 2];
        fourth = part.rows[at + 3];
      }
    }
    weight = 0;
    for (int i = 0; i < parts.length; i++) {
      RunCursor part = parts[i];
      int at = part.row * STRIDE;
      if (part.hasRow() && Rows.isAt(part.rows, at, first, second, third, fourth)) {
        long partWeight = part.rows[at + Rows.WEIGHT];
        weight += i < firstSubtracted ? partWeight : -partWeight;
        part.next();
      }
    }
  }

  public boolean hasRow() {
    return first != Ids.END;
  }

  /** The first column, or {@link Ids#END} after the last row. */
  public long first() {
    return first;
  }

  public long second() {
    return second;
  }

  public long third() {
    return third;
  }

  public long fourth() {
    return fourth;
  }

  public long weight() {
    return weight;
  }
}
