package dev.triglyph.store;

import dev.triglyph.store.changes.Index;
import dev.triglyph.store.changes.Layer;
import dev.triglyph.store.changes.NetCursor;
import dev.triglyph.tables.Order;
import dev.triglyph.tables.io.CheckedFile;
import dev.triglyph.tables.io.FileFormat;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * What a {@link Projector} made of a snapshot's base, and where the snapshot may differ from that
 * base. The base's ids are the snapshot's too. Thread-safe, and valid while the snapshot is open.
 */
public final class Projection {
  static final FileFormat FORMAT = new FileFormat("TGPROJCT", 1);

  private final CheckedFile file;
  private final List<Layer> layers;
  private final long[] changedProperties;

  Projection(CheckedFile file, List<Layer> layers) {
    this.file = file;
    this.layers = layers;
    LongStream.Builder properties = LongStream.builder();
    NetCursor changes = new NetCursor(layers, Index.BY_SUBJECT);
    for (changes.rewind(); changes.hasRow(); changes.seek(changes.first() + 1, 0, 0, 0)) {
      properties.add(changes.first());
    }
    changedProperties = properties.build().toArray();
  }

  public CheckedFile file() {
    return file;
  }

  /** Whether the snapshot is just the base. */
  public boolean isCurrent() {
    return changedProperties.length == 0;
  }

  /** Whether any row of a property may have changed. */
  public boolean isChanged(long property) {
    return Arrays.binarySearch(changedProperties, property) >= 0;
  }

  /** Whether a property's rows with this key may have changed. */
  public boolean isChanged(long property, Order order, long key) {
    if (!isChanged(property)) {
      return false;
    }
    NetCursor changes = new NetCursor(layers, Index.rows(order));
    changes.seek(property, key, 0, 0);
    return changes.first() == property && changes.second() == key;
  }

  /** The properties that may have an IRI or blank node as a key now, and do not in the base. */
  public long[] addedProperties(Order order, long key) {
    LongStream.Builder properties = LongStream.builder();
    NetCursor pairs = new NetCursor(layers, Index.propertySets(order));
    for (pairs.seek(key, 0, 0, 0); pairs.first() == key; pairs.next()) {
      properties.add(pairs.second());
    }
    return properties.build().toArray();
  }
}
