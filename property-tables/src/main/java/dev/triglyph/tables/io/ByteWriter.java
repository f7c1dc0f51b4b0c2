package dev.triglyph.tables.io;

import java.util.Arrays;

/**
 * A growing array of bytes. A varint has seven bits to a byte, lowest first, and the top bit set in
 * all bytes but the last. A signed varint is zigzagged first: 0, -1, 1, -2 become 0, 1, 2, 3.
 */
public final class ByteWriter {
  private static final int MAX_VARINT_BYTES = 10;

  private byte[] bytes = new byte[64];
  private int length;

  public static long zigzag(long value) {
    return value << 1 ^ value >> 63;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** Cuts the bytes, or takes in those that were put in {@link #reserve reserved} room. */
  public void setLength(int newLength) {
    length = newLength;
  }

  /** The array, with room for this many more bytes. */
  public byte[] reserve(int count) {
    if (count > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, count), 2 * bytes.length));
    }
    return bytes;
  }

  public void writeByte(int value) {
    reserve(1)[length++] = (byte) value;
  }

  public void writeLong(long value) {
    Bytes.putLong(reserve(Long.BYTES), length, value);
    length += Long.BYTES;
  }

  public void writeVarint(long value) {
    byte[] target = reserve(MAX_VARINT_BYTES);
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      target[length++] = (byte) (rest | 0x80);
    }
    target[length++] = (byte) rest;
  }

  public void writeSignedVarint(long value) {
    writeVarint(zigzag(value));
  }

  public void write(byte[] source, int offset, int count) {
    System.arraycopy(source, offset, reserve(count), length, count);
    length += count;
  }
}
