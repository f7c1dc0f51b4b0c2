package dev.triglyph.sparql.generated;

/** The specification allows several answers to a query, or the one is too large to work out. */
final class NoSingleAnswer extends RuntimeException {
  private static final long serialVersionUID = 1;

  NoSingleAnswer(String reason) {
    super(reason, null, false, false);
  }
}
