package dev.triglyph.sparql.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A buffer for one thread, which starts small and grows with the answer. */
final class Output extends OutputStream {
  private byte[] bytes = new byte[1024];
  private int size;

  static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  int size() {
    return size;
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int from, int length) {
    System.arraycopy(source, from, reserve(length), size, length);
    size += length;
  }

  void copy(byte[] source, int from, int to) {
    write(source, from, to - from);
  }

  /** Writes one byte as two hex digits. */
  void hex(int value) {
    write(Character.toUpperCase(Character.forDigit(value >> 4 & 15, 16)));
    write(Character.toUpperCase(Character.forDigit(value & 15, 16)));
  }

  /** The buffer, whose first {@link #size()} bytes count. */
  byte[] bytes() {
    return bytes;
  }

  void clear() {
    size = 0;
  }

  void drainTo(OutputStream out) throws IOException {
    if (size > 0) {
      out.write(bytes, 0, size);
      size = 0;
    }
  }

  private byte[] reserve(int length) {
    if (length > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, length), bytes.length * 2));
    }
    return bytes;
  }
}
