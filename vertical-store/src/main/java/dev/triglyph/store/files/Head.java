package dev.triglyph.store.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/**
 * The writer's notice to other processes, overwritten in place after each sync and never synced
 * itself. So it may lag after a power cut, but it is never ahead of the log. It is 8 bytes of
 * stamp, 8 of epoch and 4 of CRC-32C, big-endian.
 *
 * @param stamp changes whenever more has happened than that the log grew
 * @param epoch the last durable commit
 */
public record Head(long stamp, long epoch) {
  static final int BYTES = 2 * Long.BYTES + Integer.BYTES;

  /** The head, or null if it is missing or not whole. */
  public static @Nullable Head read(StoreFolder folder) throws IOException {
    // A read can overlap the writer's write.
    for (int attempt = 0; attempt < 3; attempt++) {
      try (InputStream in = folder.disk().read(folder.head())) {
        ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(BYTES));
        if (bytes.capacity() == BYTES) {
          Head head = new Head(bytes.getLong(), bytes.getLong());
          if (bytes.getInt() == Frame.checksum(bytes.array(), 0, 2 * Long.BYTES)) {
            return head;
          }
        }
      } catch (NoSuchFileException missing) {
        return null;
      }
    }
    return null;
  }

  byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES).putLong(stamp).putLong(epoch);
    return bytes.putInt(Frame.checksum(bytes.array(), 0, 2 * Long.BYTES)).array();
  }
}
