package dev.triglyph.store.changes;

import dev.triglyph.tables.Order;

/**
 * The sorted runs of a layer. A row is up to four ids, padded with zeros, and a weight: 1 for an
 * insert, -1 for a delete, or a sum of those. A layer inserts only what the layers below lack and
 * deletes only what they have, so adding up weights gives exact counts. The ordinal is part of the
 * container format.
 */
public enum Index {
  /** Property, subject, object, graph. */
  BY_SUBJECT,
  /** Property, object, subject, graph. */
  BY_OBJECT,
  /** Graph, property, subject, object; named graphs only. */
  GRAPH_BY_SUBJECT,
  /** Graph, property, object, subject; named graphs only. */
  GRAPH_BY_OBJECT,
  /** Subject, property; only where the base's property set lacks the property. */
  SUBJECT_PROPERTIES,
  /** Object, property; only where the base's property set lacks the property. */
  OBJECT_PROPERTIES,
  /** Property, graph. */
  PROPERTY_GRAPHS,
  /** Property; only those that have no table in the base. */
  NEW_PROPERTIES,
  /** The hash of a new term's key, and its id. */
  TERM_HASHES,
  /** One row of zeros. Its weight is about the bytes of the base's long texts that are unused. */
  DEAD_TEXT;

  static final int COUNT = values().length;

  public static Index rows(Order order) {
    return order == Order.BY_SUBJECT ? BY_SUBJECT : BY_OBJECT;
  }

  public static Index graphRows(Order order) {
    return order == Order.BY_SUBJECT ? GRAPH_BY_SUBJECT : GRAPH_BY_OBJECT;
  }

  public static Index propertySets(Order order) {
    return order == Order.BY_SUBJECT ? SUBJECT_PROPERTIES : OBJECT_PROPERTIES;
  }
}
