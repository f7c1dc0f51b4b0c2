package dev.triglyph.tables.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Writes an immutable file whose every byte is under a checksum. Numbers are little-endian.
 *
 * <pre>
 * header     8 bytes: the magic number; 4: the format version; 4: its complement
 * content    any bytes
 * checksums  4 bytes of CRC-32C for each 16 KiB piece of header and content; the last may be short
 * trailer    8 bytes: the length of header and content; 8: its complement
 * </pre>
 */
public final class CheckedFileWriter implements Closeable {
  static final int HEADER_BYTES = 16;
  static final int TRAILER_BYTES = 16;
  static final int PIECE_SHIFT = 14;
  static final int PIECE_BYTES = 1 << PIECE_SHIFT;

  private final OutputFile file;
  private final byte[] buffer = new byte[8 * PIECE_BYTES];
  private final byte[] number = new byte[Long.BYTES];
  private int buffered;
  private long flushed;
  private int[] checksums = new int[8];
  private int pieces;

  public CheckedFileWriter(Disk disk, Path path, FileFormat format) throws IOException {
    file = disk.create(path);
    Bytes.putLong(buffer, 0, format.magicNumber());
    Bytes.putLong(buffer, Long.BYTES, FileFormat.versionWord(format.version()));
    buffered = HEADER_BYTES;
  }

  /** The place of the next byte in {@link CheckedFile#content()}. */
  public long position() {
    return flushed + buffered - HEADER_BYTES;
  }

  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, buffer.length - buffered);
      System.arraycopy(bytes, offset + done, buffer, buffered, count);
      done += count;
      advance(count);
    }
  }

  public void write(Section section) throws IOException {
    for (long done = 0; done < section.length(); ) {
      int count = (int) Math.min(section.length() - done, buffer.length - buffered);
      section.copy(done, buffer, buffered, count);
      done += count;
      advance(count);
    }
  }

  public void writeLong(long value) throws IOException {
    Bytes.putLong(number, 0, value);
    write(number, 0, Long.BYTES);
  }

  /** Completes the file and syncs it, but not its directory. */
  public void finish() throws IOException {
    flush();
    ByteBuffer end = ByteBuffer.allocate(pieces * Integer.BYTES + TRAILER_BYTES);
    end.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(checksums, 0, pieces);
    end.position(pieces * Integer.BYTES).putLong(flushed).putLong(~flushed);
    file.write(end.array(), 0, end.capacity());
    file.sync();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void advance(int count) throws IOException {
    buffered += count;
    if (buffered == buffer.length) {
      flush();
    }
  }

  private void flush() throws IOException {
    for (int at = 0; at < buffered; at += PIECE_BYTES) {
      if (pieces == checksums.length) {
        checksums = Arrays.copyOf(checksums, 2 * pieces);
      }
      checksums[pieces++] = CheckedFile.checksum(buffer, at, Math.min(PIECE_BYTES, buffered - at));
    }
    file.write(buffer, 0, buffered);
    flushed += buffered;
    buffered = 0;
  }
}
