package dev.triglyph.browse.graph;

import dev.triglyph.tables.term.Ids;

/** Ascending ids. */
public interface IdCursor {
  /** Passes over the ids below this one, which is above all that were taken. */
  void skipTo(long id);

  /** Takes the next id, which is {@link Ids#END} after the last. */
  long next();

  /** The values of one key. */
  static IdCursor ofValues(MergedRows rows, long key) {
    rows.seek(key, Ids.UNBOUND);
    rows.count = 0;
    return new IdCursor() {
      private int position;

      @Override
      public void skipTo(long id) {
        rows.seek(key, id);
        position = rows.count;
      }

      @Override
      public long next() {
        if (position == rows.count) {
          position = 0;
          if (!rows.read(key)) {
            return Ids.END;
          }
        }
        return rows.values[position++];
      }
    };
  }
}
