package dev.triglyph.tables.io;

import java.nio.file.Path;

/**
 * A file does not hold what was written. Unchecked, since any read of a mapped file may find it.
 */
public final class CorruptFileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CorruptFileException(Path file, String expected, String found) {
    super(file + " is damaged: expected " + expected + ", found " + found);
  }
}
