package dev.triglyph.tables.dictionary;

import dev.triglyph.tables.io.ByteWriter;
import dev.triglyph.tables.io.Bytes;
import dev.triglyph.tables.io.Section;
import dev.triglyph.tables.io.Spool;
import java.io.IOException;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/**
 * Writes the ends of long keys. A block holds whole tails, and ends once it has 2 KiB of them.
 *
 * <pre>
 * block  4 bytes: its packed length; 4 bytes: its unpacked length; an LZ4 block
 * </pre>
 */
final class TailWriter {
  private static final int BLOCK_BYTES = 2 << 10;

  private final Spool blocks;
  private final ByteWriter plain = new ByteWriter();
  private final ByteWriter packed = new ByteWriter();

  TailWriter(Spool blocks) {
    this.blocks = blocks;
  }

  /** Adds a tail, and writes to the bucket where it is. */
  void add(byte[] bytes, int from, int to, ByteWriter bucket) throws IOException {
    bucket.writeVarint(to - from);
    bucket.writeVarint(blocks.size());
    bucket.writeVarint(plain.length());
    plain.write(bytes, from, to - from);
    if (plain.length() >= BLOCK_BYTES) {
      writeBlock();
    }
  }

  Section finish() throws IOException {
    if (plain.length() > 0) {
      writeBlock();
    }
    return blocks.finish();
  }

  void discard() throws IOException {
    blocks.discard();
  }

  private void writeBlock() throws IOException {
    LZ4Compressor compressor = LZ4Factory.safeInstance().fastCompressor();
    packed.setLength(0);
    byte[] target = packed.reserve(Long.BYTES + compressor.maxCompressedLength(plain.length()));
    int length = compressor.compress(plain.bytes(), 0, plain.length(), target, Long.BYTES);
    Bytes.putLong(target, 0, (long) plain.length() << Integer.SIZE | length);
    packed.setLength(Long.BYTES + length);
    blocks.write(packed);
    plain.setLength(0);
  }
}
