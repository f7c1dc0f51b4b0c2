package dev.triglyph.browse;

/** Which way links run, seen from a resource. */
public enum Direction {
  /** The resource is the subject. */
  OUT,
  /** The resource is the object. */
  IN
}
