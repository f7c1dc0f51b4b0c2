package dev.triglyph.store;

import dev.triglyph.store.changes.Container;
import dev.triglyph.tables.base.Base;
import dev.triglyph.tables.io.CheckedFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A base and containers that stay mapped while the set has users. It starts with one. */
final class FileSet implements AutoCloseable {
  private final @Nullable String baseName;
  private final Base base;
  private final @Nullable String projectionName;
  private final @Nullable CheckedFile projection;
  private final List<String> containerNames;
  private final List<Container> containers;
  private final Runnable afterLastUser;
  private final AtomicInteger users = new AtomicInteger(1);

  FileSet(
      @Nullable String baseName,
      Base base,
      @Nullable String projectionName,
      @Nullable CheckedFile projection,
      List<String> containerNames,
      List<Container> containers,
      Runnable afterLastUser) {
    this.baseName = baseName;
    this.base = base;
    this.projectionName = projectionName;
    this.projection = projection;
    this.containerNames = containerNames;
    this.containers = containers;
    this.afterLastUser = afterLastUser;
  }

  @Nullable String baseName() {
    return baseName;
  }

  Base base() {
    return base;
  }

  @Nullable String projectionName() {
    return projectionName;
  }

  /** Null also if the named file could not be opened, since the store can do without it. */
  @Nullable CheckedFile projection() {
    return projection;
  }

  long projectionBytes() {
    return projection == null ? 0 : projection.size();
  }

  List<String> containerNames() {
    return containerNames;
  }

  List<Container> containers() {
    return containers;
  }

  long containerBytes() {
    long bytes = 0;
    for (Container container : containers) {
      bytes += container.file().size();
    }
    return bytes;
  }

  /** Adds a user, unless the last has already left. */
  boolean tryRetain() {
    return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  /** Takes one user away. */
  @Override
  public void close() {
    if (users.decrementAndGet() == 0) {
      afterLastUser.run();
    }
  }
}
