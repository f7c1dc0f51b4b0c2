package dev.triglyph.sparql;

import org.jspecify.annotations.Nullable;

/** A query or update that cannot be carried out. The message is fit to show to its author. */
public final class SparqlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What is wrong. */
  public enum Kind {
    SYNTAX,
    /** The request is too large or too deeply nested. */
    LIMIT,
    UNSUPPORTED,
    /** SERVICE or LOAD names an address that is not allowed. */
    FORBIDDEN,
    /** Another endpoint, or a document to load, failed. */
    REMOTE,
    /** An update does not fit the store's state, such as a COPY from a missing graph. */
    UPDATE
  }

  private final Kind kind;
  private final int line;
  private final int column;

  public SparqlException(Kind kind, String message) {
    this(kind, message, null);
  }

  public SparqlException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
    this.line = 0;
    this.column = 0;
  }

  public SparqlException(Kind kind, String message, int line, int column) {
    super(message);
    this.kind = kind;
    this.line = line;
    this.column = column;
  }

  public Kind kind() {
    return kind;
  }

  /** The line of the fault from 1, or 0 if it has no one place. */
  public int line() {
    return line;
  }

  /** The column of the fault from 1, in code points, or 0 if it has no one place. */
  public int column() {
    return column;
  }
}
