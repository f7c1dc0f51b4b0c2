package dev.triglyph.tables.build;

import dev.triglyph.tables.term.TermKey;

/** Steps through the keys of the plain terms inside a triple term's key, at any depth. */
final class TripleParts {
  private final TermKey triple;
  private int start;
  private int end = -1;

  TripleParts(TermKey triple) {
    this.triple = triple;
  }

  boolean next() {
    if (end == triple.length()) {
      return false;
    }
    byte[] bytes = triple.bytes();
    start = end + 1;
    while (bytes[start] == TermKey.TRIPLE) {
      start++;
    }
    end = start;
    while (end < triple.length() && bytes[end] != TermKey.PART_END) {
      end++;
    }
    return true;
  }

  byte type() {
    return triple.bytes()[start];
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  TermKey toKey() {
    return new TermKey().append(triple.bytes(), start, end);
  }
}
