package dev.triglyph.tables.column;

/** Sorted rows, in batches. */
@FunctionalInterface
public interface RowFeed {
  /** Puts the next rows at the start of three arrays of one length; none means the end. */
  int fill(long[] keys, long[] values, long[] graphs);
}
