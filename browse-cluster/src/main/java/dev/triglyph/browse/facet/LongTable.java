package dev.triglyph.browse.facet;

/** A hash table from longs above zero to longs, in which an absent key has the value zero. */
final class LongTable {
  private long[] entries = new long[32];
  private int size;

  /** Sees each entry. */
  interface Visitor {
    void visit(long key, long value);
  }

  int size() {
    return size;
  }

  long get(long key) {
    return entries[slotOf(key) + 1];
  }

  void add(long key, long amount) {
    int slot = slotOf(key);
    entries[slot + 1] += amount;
    if (entries[slot] == 0) {
      entries[slot] = key;
      if (4 * ++size > entries.length) {
        long[] old = entries;
        entries = new long[2 * old.length];
        size = 0;
        forEach(old, this::add);
      }
    }
  }

  void forEach(Visitor visitor) {
    forEach(entries, visitor);
  }

  private static void forEach(long[] entries, Visitor visitor) {
    for (int slot = 0; slot < entries.length; slot += 2) {
      if (entries[slot] != 0) {
        visitor.visit(entries[slot], entries[slot + 1]);
      }
    }
  }

  private int slotOf(long key) {
    int mask = entries.length - 2;
    int slot = (int) (key * 0x9E3779B97F4A7C15L >>> Integer.SIZE) & mask;
    while (entries[slot] != key && entries[slot] != 0) {
      slot = slot + 2 & mask;
    }
    return slot;
  }
}
