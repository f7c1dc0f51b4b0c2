package dev.triglyph.store;

import dev.triglyph.store.changes.Container;
import dev.triglyph.store.files.StoreFolder;
import dev.triglyph.tables.base.Base;
import dev.triglyph.tables.io.CheckedFile;
import dev.triglyph.tables.io.CorruptFileException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a file goes. Each is mapped once, and unmapped after its last user. It is deleted
 * when, besides, the manifest does not name it.
 */
final class FilePool {
  private final StoreFolder folder;
  private final Map<String, Base> bases = new HashMap<>();
  private final Map<String, Container> containers = new HashMap<>();
  private final Map<String, CheckedFile> projections = new HashMap<>();
  private final Map<String, Integer> users = new HashMap<>();

  /** What the manifest names; null without the writer's lock, when nothing is deleted. */
  private @Nullable Set<String> listed;

  FilePool(StoreFolder folder) {
    this.folder = folder;
  }

  StoreFolder folder() {
    return folder;
  }

  /** Maps the files, or shares their mappings. */
  synchronized FileSet pin(
      @Nullable String baseName, @Nullable String projectionName, List<String> containerNames)
      throws IOException {
    List<String> pinned = new ArrayList<>();
    try {
      Base base = baseName == null ? Base.empty() : pinBase(baseName, pinned);
      List<Container> opened = new ArrayList<>();
      for (String name : containerNames) {
        opened.add(pinContainer(name, pinned));
      }
      CheckedFile projection =
          projectionName == null ? null : pinProjection(projectionName, pinned);
      return new FileSet(
          baseName,
          base,
          projectionName,
          projection,
          containerNames,
          opened,
          () -> release(pinned));
    } catch (IOException | RuntimeException e) {
      release(pinned);
      throw e;
    }
  }

  /** Notes the files that must stay, and deletes the unused ones that no longer must. */
  void list(Set<String> names) {
    List<String> dropped;
    synchronized (this) {
      dropped =
          listed == null
              ? List.of()
              : listed.stream()
                  .filter(name -> !names.contains(name) && !users.containsKey(name))
                  .toList();
      listed = names;
    }
    dropped.forEach(name -> folder.discard(folder.file(name)));
  }

  synchronized void stopDeleting() {
    listed = null;
  }

  private Base pinBase(String name, List<String> pinned) throws IOException {
    Base base = bases.get(name);
    if (base == null) {
      base = Base.open(folder.disk(), folder.file(name));
      bases.put(name, base);
    }
    use(name, pinned);
    return base;
  }

  private @Nullable CheckedFile pinProjection(String name, List<String> pinned) {
    use(name, pinned);
    if (!projections.containsKey(name)) {
      try {
        projections.put(
            name, CheckedFile.open(folder.disk(), folder.file(name), Projection.FORMAT));
      } catch (IOException | CorruptFileException e) {
        System.getLogger(FilePool.class.getName()).log(Level.DEBUG, "Going on without " + name, e);
      }
    }
    return projections.get(name);
  }

  private Container pinContainer(String name, List<String> pinned) throws IOException {
    Container container = containers.get(name);
    if (container == null) {
      container = Container.open(folder.disk(), folder.file(name));
      containers.put(name, container);
    }
    use(name, pinned);
    return container;
  }

  private void use(String name, List<String> pinned) {
    users.merge(name, 1, Integer::sum);
    pinned.add(name);
  }

  private void release(List<String> names) {
    // Unmapping and deleting are slow, so they happen outside the lock.
    List<Runnable> cleanUp = new ArrayList<>();
    synchronized (this) {
      for (String name : names) {
        if (users.merge(name, -1, Integer::sum) > 0) {
          continue;
        }
        users.remove(name);
        Base base = bases.remove(name);
        Container container = containers.remove(name);
        CheckedFile projection = projections.remove(name);
        if (projection != null) {
          cleanUp.add(projection::close);
        }
        if (base != null) {
          cleanUp.add(base::close);
        }
        if (container != null) {
          cleanUp.add(container::close);
        }
        if (listed != null && !listed.contains(name)) {
          cleanUp.add(() -> folder.discard(folder.file(name)));
        }
      }
    }
    cleanUp.forEach(Runnable::run);
  }
}
