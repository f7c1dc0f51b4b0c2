package dev.triglyph.store;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives the base its projection. A new base is installed without one, so no commit waits for this,
 * and the old projection goes with the old base.
 */
final class Projecting {
  private final Writer writer;
  private final @Nullable Projector projector;

  Projecting(Writer writer, @Nullable Projector projector) {
    this.writer = writer;
    this.projector = projector;
  }

  /** Whether the store has ever had one, and its base has none. */
  boolean isDue() {
    return projector != null
        && writer.isProjected()
        && writer.commits().visible().files().projection() == null;
  }

  synchronized void runIfDue() throws IOException {
    if (isDue()) {
      run();
    }
  }

  /** Makes a new one, which is dropped if the base has been replaced meanwhile. */
  synchronized void run() throws IOException {
    if (projector == null) {
      throw new IllegalStateException("The store was opened without a projector");
    }
    try (Version start = writer.pin();
        FileSet projected = writer.maker().project(start, projector)) {
      writer.inTurn(latest -> install(projected, latest));
    }
  }

  /** A new log tells a move in progress that the files it started from are no longer the ones. */
  private boolean install(FileSet projected, Version latest) throws IOException {
    if (!Objects.equals(projected.baseName(), latest.files().baseName())) {
      return false;
    }
    try (FileSet folded = writer.maker().fold(latest, false);
        FileSet files = writer.maker().withProjectionOf(projected, folded)) {
      writer.install(Version.of(files, latest.mark(), latest.prefixes()));
    }
    return true;
  }
}
