package dev.triglyph.benchmarks;

import java.io.IOException;

/** A run cannot go on; the message is fit for the user. */
final class BenchmarkException extends IOException {
  private static final long serialVersionUID = 1;

  BenchmarkException(String message) {
    super(message);
  }
}
