package dev.triglyph.tables.io;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/** A file's bytes, for any thread. After {@link #close}, reading them is an exception. */
public record MappedFile(Path path, MemorySegment bytes, Arena arena) implements AutoCloseable {
  @Override
  public void close() {
    if (arena.scope().isAlive()) {
      arena.close();
    }
  }
}
