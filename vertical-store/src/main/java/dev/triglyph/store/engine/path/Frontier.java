package dev.triglyph.store.engine.path;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.triglyph.store.engine.Execution;
import dev.triglyph.store.engine.rows.SpillingBuffer;
import java.lang.foreign.MemorySegment;

/** A queue of the numbers that a search has still to visit, as a ring. */
final class Frontier implements AutoCloseable {
  private final SpillingBuffer buffer;
  private MemorySegment ring;
  private long capacity = 64;
  private long head;
  private long length;

  Frontier(Execution execution) {
    buffer = new SpillingBuffer(execution.memory(), execution.scratch());
    ring = buffer.growTo(capacity * Long.BYTES);
  }

  boolean isEmpty() {
    return length == 0;
  }

  void clear() {
    head = 0;
    length = 0;
  }

  void add(long number) {
    if (length == capacity) {
      ring = buffer.growTo(2 * capacity * Long.BYTES);
      MemorySegment.copy(ring, 0, ring, capacity * Long.BYTES, head * Long.BYTES);
      capacity *= 2;
    }
    ring.setAtIndex(JAVA_LONG, (head + length++) & (capacity - 1), number);
  }

  long take() {
    long number = ring.getAtIndex(JAVA_LONG, head);
    head = (head + 1) & (capacity - 1);
    length--;
    return number;
  }

  @Override
  public void close() {
    buffer.close();
  }
}
