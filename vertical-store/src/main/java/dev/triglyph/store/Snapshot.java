package dev.triglyph.store;

import dev.triglyph.tables.Tables;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The store as one commit left it. It pins its files until closed; ids are valid only within it.
 */
public interface Snapshot extends Tables, AutoCloseable {
  long epoch();

  /** The stored prefixes, from name to namespace. */
  Map<String, String> prefixes();

  /** The base's projection, or null if it has none. */
  @Nullable Projection projection();

  @Override
  void close();
}
