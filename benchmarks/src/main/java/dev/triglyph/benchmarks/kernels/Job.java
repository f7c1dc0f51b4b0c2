package dev.triglyph.benchmarks.kernels;

import java.io.IOException;

/**
 * A kernel that is ready to run.
 *
 * @param bytes of the ids or the text that it reads or makes: what a copy must move to match it
 */
record Job(long bytes, Work work) {
  interface Work {
    /** Returns something that depends on the work, so that it cannot be optimised away. */
    long run() throws IOException;
  }

  static Job overColumns(int columns, Work work) {
    return new Job((long) columns * Fixture.ROWS * Long.BYTES, work);
  }
}
