package dev.triglyph.browse.graph;

import dev.triglyph.tables.Dictionary;
import dev.triglyph.tables.TermReader;
import dev.triglyph.tables.term.Ids;
import dev.triglyph.tables.term.InlineTerms;
import dev.triglyph.tables.term.Kind;
import dev.triglyph.tables.term.Term;
import dev.triglyph.tables.term.TermKey;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Pages through ids in the order that their terms have in a fresh base. Terms that came later are
 * sorted in by their text, so a cursor stays good through updates and rebuilds.
 */
public final class TermPager {
  public static final int MAX_LIMIT = 1000;

  private final Dictionary dictionary;
  private final TermReader reader;
  private final Runnable stopCheck;

  public TermPager(Dictionary dictionary, Runnable stopCheck) {
    this.dictionary = dictionary;
    this.stopCheck = stopCheck;
    reader = dictionary.reader();
  }

  public static void checkLimit(int limit) {
    if (limit < 0 || limit > MAX_LIMIT) {
      throw new IllegalArgumentException(
          "The limit must be from 0 to " + MAX_LIMIT + ", not " + limit);
    }
  }

  /** The first ids after a term, which need not be in the store any more. */
  public Longs page(IdCursor ids, @Nullable Term after, int limit) {
    TermKey afterKey = after == null ? null : TermKey.of(after);
    if (afterKey != null) {
      ids.skipTo(firstIdAfter(afterKey));
    }
    Longs page = new Longs();
    for (long id = ids.next(); id != Ids.END && page.size() < limit; ) {
      Kind kind = Kind.of(id);
      if (kind.inDictionary() && dictionary.count(kind) > dictionary.sortedCount(kind)) {
        boolean holdsCursor = afterKey != null && reader.key(id).type() == afterKey.type();
        id = takeKind(ids, id, holdsCursor ? afterKey : null, limit - page.size(), page);
      } else {
        page.add(id);
        id = ids.next();
      }
    }
    return page;
  }

  private long firstIdAfter(TermKey key) {
    long inline = InlineTerms.idOf(key);
    if (inline != Ids.UNBOUND) {
      return inline + 1;
    }
    if (key.type() == TermKey.BLANK) {
      return Kind.BLANK.lastId() + 1;
    }
    long bound = dictionary.lowerBound(key);
    boolean isSorted = Ids.payload(bound) < dictionary.sortedCount(Kind.of(bound));
    return isSorted && reader.key(bound).compareTo(key) == 0 ? bound + 1 : bound;
  }

  /** Adds the least terms of the first id's kind, and returns the first id after that kind. */
  private long takeKind(IdCursor ids, long first, @Nullable TermKey after, int room, Longs page) {
    Kind kind = Kind.of(first);
    long firstUnsorted = kind.id(dictionary.sortedCount(kind));
    TreeMap<TermKey, Long> least = new TreeMap<>();
    long id = first;
    for (; id <= kind.lastId(); id = ids.next()) {
      stopCheck.run();
      TermKey key = reader.key(id);
      if ((after == null || key.compareTo(after) > 0)
          && (least.size() < room || key.compareTo(least.lastKey()) < 0)) {
        least.put(new TermKey().append(key.bytes(), 0, key.length()), id);
        if (least.size() > room) {
          least.pollLastEntry();
        }
      }
      if (id < firstUnsorted && least.size() == room) {
        ids.skipTo(firstUnsorted);
      }
    }
    least.values().forEach(page::add);
    return id;
  }
}
