package dev.triglyph.store.engine.rows;

import dev.triglyph.store.engine.MemoryBudget;
import dev.triglyph.store.engine.ScratchSpace;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Zeroed memory that can grow: on the heap while the budget allows, then in a mapped file. */
public final class SpillingBuffer implements AutoCloseable {
  /** So little is not worth reserving. */
  private static final long FREE_BYTES = 1 << 14;

  /** Takes at most this fraction of the budget, since operators cannot make it give any back. */
  private static final int BUDGET_SHARE = 16;

  private static final long MAX_HEAP_BYTES = 1L << 30;
  private static final int ZEROS_PER_WRITE = 1 << 16;

  private final MemoryBudget budget;
  private final ScratchSpace scratch;
  private MemorySegment segment = MemorySegment.NULL;
  private @Nullable FileChannel file;
  private @Nullable Arena mapping;

  public SpillingBuffer(MemoryBudget budget, ScratchSpace scratch) {
    this.budget = budget.account();
    this.scratch = scratch;
  }

  public MemorySegment segment() {
    return segment;
  }

  /** The segment, with its contents kept and at least this size. A failure closes the buffer. */
  public MemorySegment growTo(long bytes) {
    long oldSize = segment.byteSize();
    if (bytes > oldSize) {
      long words = Math.ceilDiv(Math.max(bytes, oldSize + oldSize / 2 + 256), Long.BYTES);
      if (file == null && mayUseHeap(words * Long.BYTES)) {
        segment = MemorySegment.ofArray(new long[(int) words]).copyFrom(segment);
      } else {
        try {
          map(words * Long.BYTES);
        } catch (IOException failure) {
          close();
          throw scratch.failure(failure);
        }
      }
    }
    return segment;
  }

  private boolean mayUseHeap(long bytes) {
    return bytes <= FREE_BYTES
        || bytes <= Math.min(MAX_HEAP_BYTES, budget.limit() / BUDGET_SHARE)
            && budget.tryGrowTo(bytes);
  }

  @SuppressWarnings("MustBeClosedChecker") // The next mapping, or close, closes it.
  private void map(long bytes) throws IOException {
    FileChannel channel = file != null ? file : scratch.newFile();
    file = channel;
    // A full disk fails a write cleanly, but not a store into a hole of a mapped file.
    ByteBuffer zeros = ByteBuffer.allocate(ZEROS_PER_WRITE);
    for (long end = channel.size(); end < bytes; ) {
      end += channel.write(zeros.clear(), end);
    }
    Arena old = mapping;
    mapping = Arena.ofShared();
    try (old) {
      MemorySegment mapped = channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes, mapping);
      segment = old == null ? mapped.copyFrom(segment) : mapped;
    }
    budget.close();
  }

  @Override
  public void close() {
    segment = MemorySegment.NULL;
    try (MemoryBudget _ = budget;
        FileChannel _ = file;
        Arena _ = mapping) {
      file = null;
      mapping = null;
    } catch (IOException failure) {
      throw scratch.failure(failure);
    }
  }
}
