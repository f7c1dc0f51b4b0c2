package dev.triglyph.store.files;

import dev.triglyph.tables.io.MappedFile;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Sees through a mapping, so with no system call, whether the writer has changed the head. */
public final class HeadWatch implements AutoCloseable {
  private static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);

  private final MappedFile file;

  public HeadWatch(StoreFolder folder) throws IOException {
    file = folder.disk().map(folder.head());
  }

  /** Whether the file still says this. A closed watch says no. */
  public boolean shows(Head head) {
    VarHandle.acquireFence();
    try {
      return file.bytes().byteSize() >= Head.BYTES
          && file.bytes().get(LONG, 0) == head.stamp()
          && file.bytes().get(LONG, Long.BYTES) == head.epoch();
    } catch (IllegalStateException closedMeanwhile) {
      return false;
    }
  }

  @Override
  public void close() {
    file.close();
  }
}
