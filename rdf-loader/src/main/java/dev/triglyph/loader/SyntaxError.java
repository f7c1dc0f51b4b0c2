package dev.triglyph.loader;

/** A fault in the text. Whoever catches it knows the document and the line. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;

  SyntaxError(String reason) {
    // No stack trace: a load may skip millions of lines.
    super(reason, null, false, false);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
