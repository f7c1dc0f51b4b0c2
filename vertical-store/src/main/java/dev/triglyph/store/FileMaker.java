package dev.triglyph.store;

import dev.triglyph.store.changes.ContainerWriter;
import dev.triglyph.store.changes.Index;
import dev.triglyph.store.changes.Layer;
import dev.triglyph.store.files.DataFile;
import dev.triglyph.store.files.StoreFolder;
import dev.triglyph.tables.Tables;
import dev.triglyph.tables.base.Base;
import dev.triglyph.tables.build.BaseBuilder;
import dev.triglyph.tables.build.BuildOptions;
import dev.triglyph.tables.io.CheckedFile;
import dev.triglyph.tables.io.CheckedFileWriter;
import dev.triglyph.tables.io.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Writes new containers, bases and projections. Each comes back pinned, and goes with its last user
 * unless a manifest has named it by then. Thread-safe.
 */
final class FileMaker {
  /** A container is folded into a newer one unless it is this many times as large. */
  private static final int GROWTH = 4;

  private static final int SPOOL_BYTES = 1 << 20;

  private final FilePool pool;
  private final StoreFolder folder;
  private final StoreOptions options;
  private final TempSpace temp;
  private volatile boolean cancelled;

  FileMaker(FilePool pool, StoreOptions options, TempSpace temp) {
    this.pool = pool;
    this.options = options;
    this.temp = temp;
    folder = pool.folder();
  }

  StoreOptions options() {
    return options;
  }

  /** Makes all work, now and later, end in a {@link StoreClosedException}. */
  void cancel() {
    cancelled = true;
  }

  void checkNotCancelled() {
    if (cancelled) {
      throw new StoreClosedException("The store");
    }
  }

  /**
   * Files that hold all of the version, with its heap layers in a new container.
   *
   * @param merging whether that takes in the smaller containers too
   */
  FileSet fold(Version version, boolean merging) throws IOException {
    List<Layer> layers = version.layers();
    List<String> names = version.files().containerNames();
    if (version.heapBytes() == 0) {
      return version.retain().files();
    }
    int kept = names.size();
    long size = version.heapLayers().stream().mapToLong(FileMaker::sizeOf).sum();
    while (merging && kept > 0 && sizeOf(layers.get(kept - 1)) < GROWTH * size) {
      size += sizeOf(layers.get(--kept));
    }
    String name = DataFile.CONTAINER.newName(version.epoch());
    List<String> newNames = new ArrayList<>(names.subList(0, kept));
    newNames.add(name);
    List<Layer> folded = layers.subList(kept, layers.size());
    try {
      ContainerWriter.write(folder.disk(), folder.file(name), folded, this::checkNotCancelled);
      return pool.pin(version.files().baseName(), version.files().projectionName(), newNames);
    } catch (Throwable e) {
      folder.discard(folder.file(name));
      throw e;
    }
  }

  /** Starts a base. Only a load's progress is reported. */
  Build newBuild(boolean isLoad) throws IOException {
    BuildOptions settings = options.buildOptions().withCancelCheck(this::checkNotCancelled);
    if (isLoad) {
      settings =
          settings.withPhaseListener(
              phase -> options.loadProgress().accept(phase.name().toLowerCase(Locale.ROOT)));
    }
    return new Build(temp.newFolder(), settings);
  }

  /** The version's base with a new projection. */
  FileSet project(Version version, Projector projector) throws IOException {
    String name = DataFile.PROJECTION.newName(version.epoch());
    Path scratchFolder = temp.newFolder();
    try {
      try (Scratch scratch = new Scratch(folder.disk(), scratchFolder, SPOOL_BYTES);
          var file = new CheckedFileWriter(folder.disk(), folder.file(name), Projection.FORMAT)) {
        projector.write(version.base(), file, scratch, this::checkNotCancelled);
      } finally {
        temp.delete(scratchFolder);
      }
      // A pin would pass over a file that does not open, and the mover would make one after
      // another.
      CheckedFile.open(folder.disk(), folder.file(name), Projection.FORMAT).close();
      return pool.pin(version.files().baseName(), name, List.of());
    } catch (Throwable e) {
      folder.discard(folder.file(name));
      throw e;
    }
  }

  /** The files, with the projection of others that have the same base. */
  FileSet withProjectionOf(FileSet projected, FileSet files) throws IOException {
    return pool.pin(files.baseName(), projected.projectionName(), files.containerNames());
  }

  private static long sizeOf(Layer layer) {
    return layer.changeCount() + layer.run(Index.TERM_HASHES).size();
  }

  /** A base builder with its scratch folder. */
  final class Build implements Closeable {
    private final Path scratch;
    private final BaseBuilder builder;

    private Build(Path scratch, BuildOptions settings) throws IOException {
      this.scratch = scratch;
      builder = new BaseBuilder(folder.disk(), scratch, settings);
    }

    BaseBuilder builder() {
      return builder;
    }

    /** A base of the given tables and the quads that the builder was given. */
    FileSet finish(Tables existing, long epoch, long firstFreeBlank) throws IOException {
      String name = DataFile.BASE.newName(epoch);
      try {
        builder.build(folder.file(name), existing, firstFreeBlank);
        return pool.pin(name, null, List.of());
      } catch (Throwable e) {
        folder.discard(folder.file(name));
        throw e;
      }
    }

    /** The builder's quads alone, in a scratch file. Close the result before this. */
    Base finishAside(long firstFreeBlank) throws IOException {
      Path file = scratch.resolve("loaded");
      builder.build(file, Base.empty(), firstFreeBlank);
      return Base.open(folder.disk(), file);
    }

    @Override
    public void close() throws IOException {
      try {
        builder.close();
      } finally {
        temp.delete(scratch);
      }
    }
  }
}
