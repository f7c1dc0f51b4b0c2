package dev.triglyph.store.changes;

/** The sorted rows of one {@link Index} in one layer. No row has the weight zero. */
public interface Run {
  long size();

  /** The sum of all weights. */
  long weight();

  /** A cursor that must be sought before it is read. The run must not be empty. */
  RunCursor cursor();
}
