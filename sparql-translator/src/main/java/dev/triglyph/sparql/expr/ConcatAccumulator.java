package dev.triglyph.sparql.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.triglyph.sparql.expr.value.Limits;
import dev.triglyph.store.engine.Accumulator;
import dev.triglyph.store.engine.StopSignal;
import dev.triglyph.tables.TermReader;
import dev.triglyph.tables.term.Ids;
import dev.triglyph.tables.term.Kind;
import dev.triglyph.tables.term.TermKey;
import java.util.Arrays;

/** GROUP_CONCAT. Each group keeps a chain of ids, which are decoded only for its result. */
final class ConcatAccumulator implements Accumulator {
  private static final int PIECES_PER_STOP_CHECK = 1024;

  private final QueryTerms terms;
  private final TermReader reader;
  private final byte[] separator;
  private final StopSignal stop;

  // Links are numbered from 1, and 0 ends a chain.
  private int[] heads = new int[0];
  private int[] tails = new int[0];
  private long[] ids = new long[8];
  private int[] nexts = new int[8];
  private int links;

  ConcatAccumulator(QueryTerms terms, String separator, StopSignal stop) {
    this.terms = terms;
    this.reader = terms.reader();
    this.separator = separator.getBytes(UTF_8);
    this.stop = stop;
  }

  @Override
  public void ensureGroups(int count) {
    if (count > heads.length) {
      heads = Arrays.copyOf(heads, Math.max(count, heads.length + heads.length / 2));
      tails = Arrays.copyOf(tails, heads.length);
    }
  }

  @Override
  public void add(int[] groups, long[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      append(groups[i], values[i]);
    }
  }

  private void append(int group, long id) {
    if (++links == ids.length) {
      ids = Arrays.copyOf(ids, links + links / 2);
      nexts = Arrays.copyOf(nexts, ids.length);
    }
    ids[links] = id;
    if (heads[group] == 0) {
      heads[group] = links;
    } else {
      nexts[tails[group]] = links;
    }
    tails[group] = links;
  }

  @Override
  public void merge(Accumulator accumulator, int[] into, int count) {
    ConcatAccumulator other = (ConcatAccumulator) accumulator;
    for (int group = 0; group < count; group++) {
      for (int link = other.heads[group]; link != 0; link = other.nexts[link]) {
        append(into[group], other.ids[link]);
      }
    }
  }

  @Override
  public long result(int group) {
    TermKey joined = new TermKey().append(TermKey.STRING);
    int pieces = 0;
    for (int link = heads[group]; link != 0; link = nexts[link]) {
      Kind kind = Kind.of(ids[link]);
      if (kind.compareTo(Kind.IRI) < 0 || kind == Kind.TRIPLE) {
        return Ids.UNBOUND;
      }
      TermKey piece = reader.key(ids[link]);
      Limits.checkCharacters((long) joined.length() + separator.length + piece.length());
      joined.append(separator, 0, pieces == 0 ? 0 : separator.length);
      joined.append(piece.bytes(), piece.textStart(), piece.length());
      if (++pieces % PIECES_PER_STOP_CHECK == 0) {
        stop.check();
      }
    }
    return terms.idOf(joined);
  }

  @Override
  public long bytes() {
    return 2L * Integer.BYTES * heads.length + (long) (Long.BYTES + Integer.BYTES) * ids.length;
  }
}
