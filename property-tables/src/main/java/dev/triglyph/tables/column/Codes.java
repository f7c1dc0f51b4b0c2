package dev.triglyph.tables.column;

import dev.triglyph.tables.io.ByteWriter;
import java.util.Arrays;

/**
 * The small numbers that stand for a column's values, packed at the width that suits most of them.
 * The others are patches. With a width of zero, that is a run-length encoding.
 *
 * <pre>
 * width        1 byte
 * patch count  1 byte
 * codes        bit-packed; the bits of a patched one mean nothing
 * if there are patches:
 *   width      1 byte
 *   positions  1 byte each, ascending
 *   codes      zigzagged and bit-packed
 * </pre>
 */
final class Codes {
  /** A patch's position, and a little for the time that applying it takes. */
  private static final int PATCH_OVERHEAD_BITS = 12;

  final long[] values;
  private final long[] patches;
  private final int[] countOfBits = new int[Long.SIZE + 1];
  private int width;
  private int patchWidth;

  Codes(int capacity) {
    values = new long[capacity];
    patches = new long[capacity];
  }

  /** Chooses the width for the first {@code count} values, and returns their size in bits. */
  int plan(int count) {
    Arrays.fill(countOfBits, 0);
    long zigzagged = 0;
    for (int i = 0; i < count; i++) {
      countOfBits[BitPacking.bitsOf(values[i])]++;
      zigzagged |= ByteWriter.zigzag(values[i]);
    }
    patchWidth = BitPacking.widthFor(BitPacking.bitsOf(zigzagged));
    int best = Integer.MAX_VALUE;
    for (int bits = Long.SIZE, wider = 0; wider < count; wider += countOfBits[bits--]) {
      int size = count * bits + wider * (patchWidth + PATCH_OVERHEAD_BITS);
      if (size < best && BitPacking.widthFor(bits) == bits) {
        best = size;
        width = bits;
      }
    }
    return best;
  }

  void write(int count, ByteWriter out) {
    out.writeByte(width);
    int patchCountAt = out.length();
    out.writeByte(0);
    BitPacking.pack(values, count, width, out);
    long excess = ~BitPacking.mask(width);
    int patchCount = 0;
    for (int i = 0; i < count; i++) {
      if ((values[i] & excess) != 0) {
        if (patchCount == 0) {
          out.writeByte(patchWidth);
        }
        out.writeByte(i);
        patches[patchCount++] = ByteWriter.zigzag(values[i]);
      }
    }
    out.bytes()[patchCountAt] = (byte) patchCount;
    BitPacking.pack(patches, patchCount, patchWidth, out);
  }
}
