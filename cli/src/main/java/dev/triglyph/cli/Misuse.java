package dev.triglyph.cli;

/** The arguments are wrong in a way that only their command can tell. */
final class Misuse extends RuntimeException {
  private static final long serialVersionUID = 1;

  Misuse(String message) {
    super(message);
  }
}
