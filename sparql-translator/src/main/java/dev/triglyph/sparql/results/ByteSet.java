package dev.triglyph.sparql.results;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The bytes that a format must escape, searched for eight at a time. */
final class ByteSet {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final int FIRST_PRINTABLE = 0x20;

  private final boolean[] members = new boolean[256];
  private final long[] printableMembers;

  private ByteSet(String characters) {
    long[] words = new long[characters.length()];
    int count = 0;
    for (int i = 0; i < characters.length(); i++) {
      char member = characters.charAt(i);
      members[member] = true;
      if (member >= FIRST_PRINTABLE) {
        words[count++] = member * ONES;
      }
    }
    printableMembers = Arrays.copyOf(words, count);
  }

  /** The bytes with the values of these characters. */
  static ByteSet of(String characters) {
    return new ByteSet(characters);
  }

  static ByteSet controlsAnd(String characters) {
    ByteSet set = new ByteSet(characters);
    Arrays.fill(set.members, 0, FIRST_PRINTABLE, true);
    return set;
  }

  /** The position of the first member, or {@code to} if there is none. */
  int find(byte[] bytes, int from, int to) {
    int at = from;
    while (to - at >= Long.BYTES) {
      long candidates = candidates((long) WORDS.get(bytes, at));
      if (candidates == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(candidates) >> 3;
      if (members[bytes[at] & 0xFF]) {
        return at;
      }
      at++;
    }
    while (at < to && !members[bytes[at] & 0xFF]) {
      at++;
    }
    return at;
  }

  /** Its lowest set bit lies in the word's first byte that is a control or a printable member. */
  private long candidates(long word) {
    long found = (word - FIRST_PRINTABLE * ONES) & ~word;
    for (long member : printableMembers) {
      long difference = word ^ member;
      found |= (difference - ONES) & ~difference;
    }
    return found & HIGH_BITS;
  }
}
