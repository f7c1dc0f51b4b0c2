package dev.triglyph.tables.build;

import dev.triglyph.tables.io.ByteWriter;
import dev.triglyph.tables.io.Section;
import dev.triglyph.tables.io.Spool;
import dev.triglyph.tables.term.Ids;
import dev.triglyph.tables.term.TermKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Merges the keys of one type from all inputs, and remembers the id that each was given. The inputs
 * get their ids by turns, so these go to one spool in pages, each of one input.
 */
final class KeyMerge {
  private static final int PAGE_BYTES = 4096;
  private static final int KEYS_BETWEEN_CHECKS = 4096;

  /** Gives ids to distinct keys, which come in order. */
  interface Numbering {
    long idOf(TermKey key) throws IOException;
  }

  private final Spool spool;
  private final List<Lane> lanes = new ArrayList<>();
  private Section pages = Section.EMPTY;

  KeyMerge(Spool spool) {
    this.spool = spool;
  }

  void run(List<MergeInput> inputs, byte type, Numbering numbering, Runnable cancelCheck)
      throws IOException {
    @Nullable TermKey[] firstKeys = new TermKey[inputs.size()];
    for (int input = 0; input < firstKeys.length; input++) {
      lanes.add(new Lane(inputs.get(input).keys(type)));
      firstKeys[input] = lanes.get(input).nextKey();
    }
    KeyTournament tournament = new KeyTournament(firstKeys);
    long id = Ids.UNBOUND;
    for (long step = 1; tournament.hasWinner(); step++) {
      if (step % KEYS_BETWEEN_CHECKS == 0) {
        cancelCheck.run();
      }
      TermKey key = tournament.takeKeyIfNew();
      if (key != null) {
        id = numbering.idOf(key);
      }
      Lane lane = lanes.get(tournament.winner());
      lane.record(id);
      tournament.replaceWinner(lane.nextKey());
    }
    pages = spool.finish();
  }

  /** Appends the ids of one input's keys, and can do so only once. */
  void copyIds(int input, Spool target) throws IOException {
    Lane lane = lanes.get(input);
    for (long offset : lane.pageOffsets.build().toArray()) {
      target.write(pages.slice(offset, PAGE_BYTES));
    }
    target.write(lane.page);
  }

  private final class Lane {
    private final MergeInput.Keys keys;
    private final long count;
    private final ByteWriter page = new ByteWriter();
    private final LongStream.Builder pageOffsets = LongStream.builder();
    private long position;

    Lane(MergeInput.Keys keys) {
      this.keys = keys;
      count = keys.count();
    }

    @Nullable TermKey nextKey() throws IOException {
      while (position < count) {
        TermKey next = keys.key(position++);
        if (next != null) {
          return next;
        }
        record(Ids.UNBOUND);
      }
      return null;
    }

    void record(long id) throws IOException {
      page.writeLong(id);
      if (page.length() == PAGE_BYTES) {
        pageOffsets.add(spool.size());
        spool.write(page);
        page.setLength(0);
      }
    }
  }
}
