package dev.triglyph;

/** Malformed SPARQL or RDF. The message names the place and the cause. */
public final class SyntaxException extends TriglyphException {
  private static final long serialVersionUID = 1;

  private final long line;
  private final long column;

  SyntaxException(String message, long line, long column, Throwable cause) {
    super(Kind.SYNTAX, message, cause);
    this.line = line;
    this.column = column;
  }

  /** The line, counted from 1, or 0 if it is not known. */
  public long line() {
    return line;
  }

  /** The column, counted from 1, or 0 if it is not known. */
  public long column() {
    return column;
  }
}
