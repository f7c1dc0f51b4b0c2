package dev.triglyph.tables.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

/**
 * What a checked file starts with.
 *
 * @param magic eight ASCII characters
 */
public record FileFormat(String magic, int version) {
  long magicNumber() {
    return Bytes.getLong(magic.getBytes(US_ASCII), 0);
  }

  /** The version beside its complement, which tells another version from a damaged one. */
  static long versionWord(int version) {
    return (long) ~version << Integer.SIZE | Integer.toUnsignedLong(version);
  }
}
