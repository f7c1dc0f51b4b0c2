package dev.triglyph.tables;

/**
 * Characteristic sets: for each term, the properties whose tables hold it as a key. They are
 * supersets, and know nothing of graphs or repeated values, so counts come from the tables.
 */
public interface PropertySets {
  /** The properties that may have this key, ascending. Any id may be asked for. Read-only. */
  long[] propertiesOf(long key);

  /** The properties that may have any of {@code keys[from..to)}, which ascend. Read-only. */
  long[] propertiesOfAny(long[] keys, int from, int to);

  /** An estimate of the number of keys that have all these properties, in a bounded time. */
  double keysWithAll(long[] properties);
}
