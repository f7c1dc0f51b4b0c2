package dev.triglyph.store.engine.rows;

/** Loops over single columns. */
public final class Columns {
  private Columns() {}

  public static void gather(long[] source, int[] positions, int count, long[] target) {
    for (int i = 0; i < count; i++) {
      target[i] = source[positions[i]];
    }
  }

  /** Gathers, with unbound for a position of -1. */
  public static void gatherOptional(long[] source, int[] positions, int count, long[] target) {
    for (int i = 0; i < count; i++) {
      int present = ~positions[i] >> 31;
      target[i] = source[positions[i] & present] & present;
    }
  }

  /** The first position in an ascending stretch whose id is not below the key, or {@code to}. */
  public static int lowerBound(long[] ids, int from, int to, long key) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ids[middle] < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The first position in an ascending stretch whose id is above the key, or {@code to}. */
  public static int upperBound(long[] ids, int from, int to, long key) {
    return key == Long.MAX_VALUE ? to : lowerBound(ids, from, to, key + 1);
  }

  /** As {@link #lowerBound}, but cheaper when the answer is near {@code from}. */
  public static int gallop(long[] ids, int from, int to, long key) {
    int low = from;
    int step = 1;
    while (step <= to - low && ids[low + step - 1] < key) {
      low += step;
      step <<= 1;
    }
    return lowerBound(ids, low, low + Math.min(step - 1, to - low), key);
  }

  public static boolean ascends(long[] ids, int count) {
    for (int i = 1; i < count; i++) {
      if (ids[i] < ids[i - 1]) {
        return false;
      }
    }
    return true;
  }

  /** Whether the ids, of which there is at least one, are all the same. */
  public static boolean isConstant(long[] ids, int count) {
    long first = ids[0];
    if (ids[count - 1] != first) {
      return false;
    }
    long differences = 0;
    for (int i = 0; i < count; i++) {
      differences |= ids[i] ^ first;
    }
    return differences == 0;
  }

  /** Drops repeats from ascending ids, and returns how many are left. */
  public static int dropRepeats(long[] ids, int count) {
    int kept = Math.min(count, 1);
    for (int i = 1; i < count; i++) {
      if (ids[i] != ids[kept - 1]) {
        ids[kept++] = ids[i];
      }
    }
    return kept;
  }

  /** The array, or a new one if that is too short. What it held may be lost. */
  public static int[] atLeast(int[] array, int length) {
    return array.length >= length ? array : new int[Math.max(length, 2 * array.length)];
  }
}
