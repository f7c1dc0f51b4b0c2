package dev.triglyph.tables.term;

/**
 * The limits on a stored term. Every way in applies the same ones, so that any dump loads again.
 */
public final class TermLimits {
  public static final int MAX_TRIPLE_NESTING = 64;

  /** The most letters in the first part of a language tag. */
  public static final int MAX_PRIMARY_SUBTAG = 8;

  private TermLimits() {}
}
