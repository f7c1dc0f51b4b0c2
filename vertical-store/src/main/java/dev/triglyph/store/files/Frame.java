package dev.triglyph.store.files;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * The commits that shared one sync. A log is a sequence of frames, and the next is written only
 * when the last is durable, so a crash can tear no frame but the last. Numbers are big-endian.
 *
 * <pre>
 * header  4 bytes: the body's length; 4: its CRC-32C; 4: the CRC-32C of those eight bytes, the
 *         frame's position in 8 and the hash of the log's name in 4, so that no stale block and no
 *         text in a literal passes for a header
 * body    for each commit: its mark; 4 bytes, the length of its changes; the changes
 * </pre>
 */
final class Frame {
  static final int HEADER_BYTES = 3 * Integer.BYTES;

  private Frame() {}

  static byte[] encode(List<LogRecord> records, String log, long position) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(new byte[HEADER_BYTES]);
    for (LogRecord record : records) {
      record.mark().write(out);
      out.writeInt(record.changes().length);
      out.write(record.changes());
    }
    byte[] frame = bytes.toByteArray();
    int length = frame.length - HEADER_BYTES;
    int bodyChecksum = checksum(frame, HEADER_BYTES, length);
    ByteBuffer.wrap(frame)
        .putInt(length)
        .putInt(bodyChecksum)
        .putInt(headerChecksum(length, bodyChecksum, log, position));
    return frame;
  }

  /** The length, with the header, that a sound header at this place gives; else -1. */
  static long declaredLength(ByteBuffer bytes, int at, String log, long position) {
    if (bytes.limit() - at < HEADER_BYTES) {
      return -1;
    }
    int length = bytes.getInt(at);
    int expected = headerChecksum(length, bytes.getInt(at + Integer.BYTES), log, position);
    return length > 0 && bytes.getInt(at + 2 * Integer.BYTES) == expected
        ? (long) HEADER_BYTES + length
        : -1;
  }

  static boolean isWhole(ByteBuffer bytes, int at, long length) {
    return length > 0
        && length <= bytes.limit() - at
        && checksum(
                bytes.array(), bytes.arrayOffset() + at + HEADER_BYTES, (int) length - HEADER_BYTES)
            == bytes.getInt(at + Integer.BYTES);
  }

  static List<LogRecord> decode(byte[] bytes, int at, int length) throws IOException {
    DataInputStream in =
        new DataInputStream(
            new ByteArrayInputStream(bytes, at + HEADER_BYTES, length - HEADER_BYTES));
    List<LogRecord> records = new ArrayList<>();
    while (in.available() > 0) {
      records.add(new LogRecord(CommitMark.read(in), in.readNBytes(in.readInt())));
    }
    return records;
  }

  static int checksum(byte[] bytes, int offset, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }

  private static int headerChecksum(int length, int bodyChecksum, String log, long position) {
    ByteBuffer salted = ByteBuffer.allocate(3 * Integer.BYTES + Long.BYTES);
    salted.putInt(length).putInt(bodyChecksum).putLong(position).putInt(log.hashCode());
    return checksum(salted.array(), 0, salted.capacity());
  }
}
