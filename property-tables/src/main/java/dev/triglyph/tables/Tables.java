package dev.triglyph.tables;

import org.jspecify.annotations.Nullable;

/** An unchanging set of quads, as one table per property. Any number of threads may read it. */
public interface Tables {
  Dictionary dictionary();

  /** The number of quads. */
  long quadCount();

  /** At least the number of properties that have rows, known without listing them. */
  long propertyCount();

  /**
   * The ids of all properties that have rows, and perhaps of emptied ones, ascending. Read-only.
   */
  long[] properties();

  /** The property's table, or null if it has no rows. Any id may be asked for. */
  @Nullable PropertyTable table(long property);

  /** Which tables hold a given subject ({@code BY_SUBJECT}) or a given object. */
  PropertySets propertySets(Order order);

  GraphDirectory graphs();
}
