package dev.triglyph.jena;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Closes the scans of collected iterators. A Cleaner would, but its thread outlives the store. */
final class DroppedScans {
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Map<Reference<?>, Runnable> open = new ConcurrentHashMap<>();

  /** Returns the way to close the scan before that. The closing must not refer to the iterator. */
  Runnable watch(Object iterator, Runnable closing) {
    Reference<?> reference = new PhantomReference<>(iterator, collected);
    open.put(reference, closing);
    return () -> close(reference);
  }

  void closeCollected() {
    for (Reference<?> next = collected.poll(); next != null; next = collected.poll()) {
      close(next);
    }
  }

  private void close(Reference<?> reference) {
    Runnable closing = open.remove(reference);
    if (closing != null) {
      closing.run();
    }
  }
}
