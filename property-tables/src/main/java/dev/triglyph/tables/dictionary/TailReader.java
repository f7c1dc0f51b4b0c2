package dev.triglyph.tables.dictionary;

import dev.triglyph.tables.io.ByteReader;
import dev.triglyph.tables.io.ByteWriter;
import dev.triglyph.tables.io.Section;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** Unpacks the blocks of a {@link TailWriter}, and keeps the latest. */
final class TailReader {
  private static final LZ4SafeDecompressor LZ4 = LZ4Factory.safeInstance().safeDecompressor();

  private final Section blocks;
  private final ByteReader packed = new ByteReader();
  private final ByteWriter plain = new ByteWriter();
  private long unpackedOffset = -1;

  TailReader(Section blocks) {
    this.blocks = blocks;
  }

  byte[] block(long offset) {
    if (offset != unpackedOffset) {
      long lengths = blocks.getLong(offset);
      packed.load(blocks, offset + Long.BYTES, (int) lengths);
      byte[] target = plain.reserve((int) (lengths >>> Integer.SIZE));
      LZ4.decompress(packed.bytes(), 0, (int) lengths, target, 0);
      unpackedOffset = offset;
    }
    return plain.bytes();
  }
}
