package dev.triglyph.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.triglyph.tables.term.TermKey;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Gives blank nodes their numbers, inside triple terms too, and keeps numbers from being reused.
 */
final class BlankKeys {
  /** Leaves room above for all the numbers that a store will ever give out. */
  private static final long MAX_GIVEN_NUMBER = 1L << 56;

  private final AtomicLong nextBlank;
  private final Map<String, Long> numbers = new HashMap<>();

  BlankKeys(AtomicLong nextBlank) {
    this.nextBlank = nextBlank;
  }

  /** Makes sure that no number in the key is given to a new node. Thread-safe. */
  static void reserve(TermKey key, AtomicLong nextBlank) {
    if (key.type() == TermKey.BLANK) {
      reserve(key.blankNumber(), nextBlank);
    } else if (key.type() == TermKey.TRIPLE) {
      byte[] bytes = key.bytes();
      for (int at = 0, end; at < key.length(); at = end + 1) {
        at = skipTripleMarks(bytes, at);
        end = partEnd(key, at);
        if (bytes[at] == TermKey.BLANK) {
          reserve(new TermKey().append(bytes, at, end).blankNumber(), nextBlank);
        }
      }
    }
  }

  /** Makes the target the key, with a number for each of a document's labels. */
  TermKey numbered(TermKey key, TermKey target) {
    if (key.type() != TermKey.DOCUMENT_BLANK && key.type() != TermKey.TRIPLE) {
      return key;
    }
    byte[] bytes = key.bytes();
    target.clear();
    for (int at = 0, end; at < key.length(); at = end + 1) {
      int start = skipTripleMarks(bytes, at);
      end = partEnd(key, start);
      target.append(bytes, at, start);
      if (bytes[start] == TermKey.DOCUMENT_BLANK) {
        String label = new String(bytes, start, end - start, ISO_8859_1);
        target.appendBlank(numbers.computeIfAbsent(label, unseen -> nextBlank.getAndIncrement()));
      } else {
        target.append(bytes, start, end);
      }
      if (end < key.length()) {
        target.append(TermKey.PART_END);
      }
    }
    return target;
  }

  private static void reserve(long number, AtomicLong nextBlank) {
    if (number >= nextBlank.get()) {
      if (number > MAX_GIVEN_NUMBER) {
        throw new IllegalArgumentException("The store has no blank node numbered " + number);
      }
      nextBlank.accumulateAndGet(number + 1, Math::max);
    }
  }

  private static int skipTripleMarks(byte[] bytes, int at) {
    while (bytes[at] == TermKey.TRIPLE) {
      at++;
    }
    return at;
  }

  private static int partEnd(TermKey key, int at) {
    byte[] bytes = key.bytes();
    while (at < key.length() && bytes[at] != TermKey.PART_END) {
      at++;
    }
    return at;
  }
}
