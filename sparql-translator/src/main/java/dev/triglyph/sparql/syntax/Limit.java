package dev.triglyph.sparql.syntax;

import dev.triglyph.sparql.SparqlException;
import java.util.Locale;

/** The sizes past which a request is refused. */
public enum Limit {
  QUERY_CHARACTERS(8 << 20, "characters in a query"),
  UPDATE_CHARACTERS(64 << 20, "characters in an update"),
  TOKENS(500_000, "tokens outside VALUES and DATA blocks"),
  VARIABLES(10_000, "different variables"),
  /** A long prefix or base that is used often would make a short text fill the heap. */
  EXPANSION(32, "characters of IRIs for each character of text"),
  JOINED_PATTERNS(2_000, "patterns in one join"),
  /** Of brackets, and of operators that each take the one before as their input. */
  NESTING(500, "levels of nesting");

  private final int most;
  private final String unit;

  Limit(int most, String unit) {
    this.most = most;
    this.unit = unit;
  }

  public int most() {
    return most;
  }

  public void check(int count) {
    if (count > most) {
      throw exceeded();
    }
  }

  public SparqlException exceeded() {
    String message =
        String.format(Locale.ROOT, "The request passes the limit of %,d %s", most, unit);
    return new SparqlException(SparqlException.Kind.LIMIT, message);
  }
}
