package dev.triglyph.sparql.results;

import java.io.IOException;

/** A result holds a term that the chosen format has no way to write. */
public final class UnwritableResultException extends IOException {
  private static final long serialVersionUID = 1;

  UnwritableResultException(String message) {
    super(message);
  }
}
