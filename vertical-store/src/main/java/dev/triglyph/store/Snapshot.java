package dev.triglyph.store;

import dev.triglyph.tables.Tables;
import java.util.Map;

/**
 * The store as one commit left it. It pins its files until closed; ids are valid only within it.
 */
public interface Snapshot extends Tables, AutoCloseable {
  long epoch();

  /** The stored prefixes, from name to namespace. */
  Map<String, String> prefixes();

  @Override
  void close();
}
