package dev.triglyph.store.files;

import dev.triglyph.tables.io.CorruptFileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The whole frames of a log.
 *
 * @param end the position after the last frame that was read
 */
public record LogContent(List<LogRecord> records, long end) {
  /**
   * Reads the frames from a position on, and stops after the one that holds {@code lastEpoch}. A
   * torn last frame is left out.
   *
   * @throws CorruptFileException if a frame before the last is damaged
   */
  public static LogContent read(StoreFolder folder, String log, long from, long lastEpoch)
      throws IOException {
    ByteBuffer bytes;
    try (InputStream in = folder.disk().read(folder.file(log))) {
      in.skipNBytes(from);
      bytes = ByteBuffer.wrap(in.readAllBytes());
    }
    List<LogRecord> records = new ArrayList<>();
    int at = 0;
    while (at < bytes.limit()) {
      long length = Frame.declaredLength(bytes, at, log, from + at);
      if (!Frame.isWhole(bytes, at, length)) {
        if (hasHeaderAfter(bytes, at + Math.max(1, length), log, from)) {
          throw new CorruptFileException(
              folder.file(log),
              "a commit that matches its checksum at byte " + (from + at),
              "one that does not, with later commits after it");
        }
        break;
      }
      List<LogRecord> group = Frame.decode(bytes.array(), at, (int) length);
      if (group.getFirst().mark().epoch() > lastEpoch) {
        break;
      }
      records.addAll(group);
      at += (int) length;
      if (group.getLast().mark().epoch() >= lastEpoch) {
        break;
      }
    }
    return new LogContent(records, from + at);
  }

  private static boolean hasHeaderAfter(ByteBuffer bytes, long start, String log, long from) {
    for (long at = start; at + Frame.HEADER_BYTES <= bytes.limit(); at++) {
      long length = Frame.declaredLength(bytes, (int) at, log, from + at);
      // In a long search a header may be sound by chance, so there its body must be too.
      if (length > 0 && (at == start || Frame.isWhole(bytes, (int) at, length))) {
        return true;
      }
    }
    return false;
  }
}
