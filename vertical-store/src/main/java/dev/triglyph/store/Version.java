package dev.triglyph.store;

import dev.triglyph.store.changes.Index;
import dev.triglyph.store.changes.Layer;
import dev.triglyph.store.changes.MemoryLayer;
import dev.triglyph.store.files.Checkpoint;
import dev.triglyph.store.files.CommitMark;
import dev.triglyph.store.layered.LayeredTables;
import dev.triglyph.tables.Tables;
import dev.triglyph.tables.base.Base;
import dev.triglyph.tables.io.CheckedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An unchanging state of the store. Its layers are its files' containers and then one or more on
 * the heap, of which the last takes new changes.
 *
 * <p>Versions on the same files share one count of users. Closing a version gives up one use; the
 * {@code with} methods take none.
 */
final class Version implements AutoCloseable {
  private final FileSet files;
  private final List<Layer> layers;
  private final CommitMark mark;
  private final Map<String, String> prefixes;
  private volatile @Nullable Tables tables;
  private volatile @Nullable Projection projection;

  private Version(
      FileSet files, List<Layer> layers, CommitMark mark, Map<String, String> prefixes) {
    this.files = files;
    this.layers = layers;
    this.mark = mark;
    this.prefixes = prefixes;
  }

  /** The version with nothing on the heap. It takes over the caller's use of the files. */
  static Version of(FileSet files, CommitMark mark, Map<String, String> prefixes) {
    return new Version(files, withEmptyTop(files, files.containers()), mark, prefixes);
  }

  FileSet files() {
    return files;
  }

  Base base() {
    return files.base();
  }

  List<Layer> layers() {
    return layers;
  }

  List<Layer> heapLayers() {
    return layers.subList(files.containers().size(), layers.size());
  }

  CommitMark mark() {
    return mark;
  }

  long epoch() {
    return mark.epoch();
  }

  Map<String, String> prefixes() {
    return prefixes;
  }

  Tables tables() {
    Tables result = tables;
    if (result == null) {
      result = LayeredTables.of(files.base(), layers);
      tables = result;
    }
    return result;
  }

  @Nullable Projection projection() {
    CheckedFile file = files.projection();
    if (projection == null && file != null) {
      projection = new Projection(file, layers);
    }
    return projection;
  }

  long heapBytes() {
    return MemoryLayer.heapBytes(layers);
  }

  long pendingChanges() {
    long changes = 0;
    for (Layer layer : layers) {
      changes += layer.changeCount();
    }
    return changes;
  }

  /** An estimate of the room that deletes have left unused in the base's dictionary. */
  long deadTextBytes() {
    long bytes = 0;
    for (Layer layer : layers) {
      bytes += layer.run(Index.DEAD_TEXT).weight();
    }
    return Math.max(0, bytes);
  }

  Version withLayers(List<Layer> newLayers) {
    return new Version(files, newLayers, mark, prefixes);
  }

  /** The same quads, with later changes going to a layer of their own. */
  Version withFrozenTop() {
    return withLayers(withEmptyTop(files, layers));
  }

  Version withMark(CommitMark newMark) {
    return new Version(files, layers, newMark, prefixes);
  }

  Version withPrefixes(Map<String, String> newPrefixes) {
    return new Version(files, layers, mark, newPrefixes);
  }

  /** This version with other files in place of all but its top layer. */
  Version withFiles(FileSet newFiles) {
    List<Layer> newLayers = new ArrayList<>(newFiles.containers());
    newLayers.add(layers.getLast());
    return new Version(newFiles, newLayers, mark, prefixes);
  }

  /** Names this version's files. It must have nothing on the heap. */
  Checkpoint checkpoint(String log) {
    return new Checkpoint(
        mark, prefixes, files.baseName(), files.projectionName(), files.containerNames(), log);
  }

  /** Takes one more use, for a caller who already has one. */
  Version retain() {
    if (!files.tryRetain()) {
      throw new StoreClosedException("The store");
    }
    return this;
  }

  @Override
  public void close() {
    files.close();
  }

  private static List<Layer> withEmptyTop(FileSet files, List<? extends Layer> below) {
    List<Layer> layers = new ArrayList<>(below);
    layers.add(
        MemoryLayer.after(
            below.isEmpty() ? files.base().dictionary()::count : below.getLast()::endPayload));
    return layers;
  }
}
