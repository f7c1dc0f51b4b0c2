package dev.triglyph.tables.build;

import dev.triglyph.tables.io.ByteWriter;
import dev.triglyph.tables.io.Section;
import dev.triglyph.tables.io.Spool;
import dev.triglyph.tables.term.Ids;
import dev.triglyph.tables.term.TermKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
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
    PriorityQueue<Lane> queue = new PriorityQueue<>();
    for (MergeInput input : inputs) {
      Lane lane = new Lane(input.keys(type));
      lanes.add(lane);
      if (lane.advance()) {
        queue.add(lane);
      }
    }
    TermKey previous = new TermKey();
    long id = Ids.UNBOUND;
    long steps = 0;
    for (Lane lane = queue.poll(); lane != null; lane = next(lane, queue)) {
      if (++steps % KEYS_BETWEEN_CHECKS == 0) {
        cancelCheck.run();
      }
      if (lane.key.compareTo(previous) != 0) {
        id = numbering.idOf(lane.key);
        previous.clear().append(lane.key.bytes(), 0, lane.key.length());
      }
      lane.record(id);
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

  private static @Nullable Lane next(Lane lane, PriorityQueue<Lane> queue) throws IOException {
    if (lane.advance()) {
      Lane rival = queue.peek();
      if (rival == null || lane.compareTo(rival) <= 0) {
        return lane;
      }
      queue.add(lane);
    }
    return queue.poll();
  }

  private final class Lane implements Comparable<Lane> {
    private final MergeInput.Keys keys;
    private final long count;
    private final ByteWriter page = new ByteWriter();
    private final LongStream.Builder pageOffsets = LongStream.builder();
    private long position;
    private TermKey key = new TermKey();

    Lane(MergeInput.Keys keys) {
      this.keys = keys;
      count = keys.count();
    }

    boolean advance() throws IOException {
      while (position < count) {
        TermKey next = keys.key(position++);
        if (next != null) {
          key = next;
          return true;
        }
        record(Ids.UNBOUND);
      }
      return false;
    }

    void record(long id) throws IOException {
      page.writeLong(id);
      if (page.length() == PAGE_BYTES) {
        pageOffsets.add(spool.size());
        spool.write(page);
        page.setLength(0);
      }
    }

    @Override
    public int compareTo(Lane other) {
      return key.compareTo(other.key);
    }
  }
}
