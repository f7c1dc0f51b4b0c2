package dev.triglyph.tables.io;

/**
 * Reads what a {@link ByteWriter} wrote, from a copy of a few bytes of a section. Arrays are fast
 * even in code that is not yet compiled, as mapped memory is not.
 */
public final class ByteReader {
  private static final byte[] NOTHING = {};

  private byte[] bytes = NOTHING;
  private int position;

  public static long unzigzag(long value) {
    return value >>> 1 ^ -(value & 1);
  }

  /** Starts on a new range of bytes. */
  public void load(Section section, long offset, int length) {
    if (bytes.length - Long.BYTES < length) {
      bytes = new byte[length + (length >> 2) + Long.BYTES];
    }
    section.copy(offset, bytes, 0, length);
    position = 0;
  }

  /** Starts on an array, which it takes over. */
  public void wrap(byte[] array) {
    bytes = array;
    position = 0;
  }

  /** The loaded bytes, and enough after them that a long can be read at any of them. */
  public byte[] bytes() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public void moveTo(int newPosition) {
    position = newPosition;
  }

  public int readByte() {
    return bytes[position++] & 0xFF;
  }

  public long readVarint() {
    byte first = bytes[position++];
    return first >= 0 ? first : readLongVarint(first);
  }

  public long readSignedVarint() {
    return unzigzag(readVarint());
  }

  private long readLongVarint(byte first) {
    long value = first & 0x7F;
    for (int shift = 7; ; shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
