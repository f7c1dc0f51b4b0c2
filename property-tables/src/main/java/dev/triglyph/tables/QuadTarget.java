package dev.triglyph.tables;

/** Where a load puts its quads. Thread-safe. */
public interface QuadTarget {
  /** A sink for one thread. At most one per processor is open at a time. */
  QuadSink openSink();

  /** A fresh scope for the blank node labels of one document. */
  int newBlankScope();

  /** Notes a prefix that a document declared. */
  void prefix(String name, String namespace);
}
