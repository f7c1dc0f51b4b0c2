package dev.triglyph.benchmarks;

import java.time.Duration;

/** The time since it was made. */
final class Clock {
  private final long start = System.nanoTime();

  double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  boolean hasPassed(Duration duration) {
    return System.nanoTime() - start >= duration.toNanos();
  }
}
