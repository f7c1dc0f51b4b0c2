package dev.triglyph.store.layered;

import java.util.Arrays;

/** Collects ids, to be united with a sorted array. */
final class IdList {
  private static final long[] NONE = {};

  private long[] ids = NONE;
  private int size;

  void add(long id) {
    if (size == ids.length) {
      sortAndDropRepeats();
      ids = Arrays.copyOf(ids, Math.max(8, 2 * size));
    }
    ids[size++] = id;
  }

  /** The ids here and there, ascending and each once. It may be the given array. */
  long[] unitedWith(long[] sorted) {
    if (size == 0) {
      return sorted;
    }
    ids = Arrays.copyOf(ids, size + sorted.length);
    System.arraycopy(sorted, 0, ids, size, sorted.length);
    size = ids.length;
    sortAndDropRepeats();
    return Arrays.copyOf(ids, size);
  }

  private void sortAndDropRepeats() {
    Arrays.sort(ids, 0, size);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (kept == 0 || ids[kept - 1] != ids[i]) {
        ids[kept++] = ids[i];
      }
    }
    size = kept;
  }
}
