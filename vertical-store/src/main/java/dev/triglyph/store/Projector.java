package dev.triglyph.store;

import dev.triglyph.tables.Tables;
import dev.triglyph.tables.io.CheckedFileWriter;
import dev.triglyph.tables.io.Scratch;
import java.io.IOException;

/** Makes the projection of a base: a redundant file that answers some questions faster. */
@FunctionalInterface
public interface Projector {
  /**
   * Writes the file and finishes it.
   *
   * @param cancelCheck throws once the work should stop; for any thread
   */
  void write(Tables base, CheckedFileWriter file, Scratch scratch, Runnable cancelCheck)
      throws IOException;
}
