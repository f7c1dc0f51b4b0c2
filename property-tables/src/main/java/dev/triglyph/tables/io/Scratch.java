package dev.triglyph.tables.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Owns the temporary files of one job, and removes them when closed. Thread-safe. */
public final class Scratch implements Closeable {
  private final Disk disk;
  private final Path folder;
  private final int bufferBytes;
  private final String namePrefix =
      "build-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";
  private final List<Spool> spools = new ArrayList<>();

  /** A spool stays in memory until it has {@code bufferBytes}. */
  public Scratch(Disk disk, Path folder, int bufferBytes) {
    this.disk = disk;
    this.folder = folder;
    this.bufferBytes = bufferBytes;
  }

  public synchronized Spool newSpool() {
    Spool spool = new Spool(disk, folder, namePrefix + spools.size(), bufferBytes);
    spools.add(spool);
    return spool;
  }

  /** Removes the file, if there is one, of the spool that finished as this section. */
  public synchronized void discard(Section section) throws IOException {
    for (Spool spool : spools) {
      if (spool.isFileOf(section)) {
        spool.discard();
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    IOException failure = null;
    for (Spool spool : spools) {
      try {
        spool.discard();
      } catch (IOException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
