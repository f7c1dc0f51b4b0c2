package dev.triglyph.store.changes;

import java.util.Arrays;

/** The keys of a write store's new terms of one kind: a copy-on-write list that only grows. */
final class TermList {
  static final TermList EMPTY = new TermList(new Object(), new byte[0][][], 0);

  private static final int CHUNK = 256;

  private final Object editor;
  private byte[][][] chunks;
  private int size;

  private TermList(Object editor, byte[][][] chunks, int size) {
    this.editor = editor;
    this.chunks = chunks;
    this.size = size;
  }

  /** This list if the editor may add to it, else a copy that shares its full chunks. */
  TermList editableBy(Object newEditor) {
    if (editor.equals(newEditor)) {
      return this;
    }
    byte[][][] copy = chunks.clone();
    if (size % CHUNK != 0) {
      copy[size / CHUNK] = copy[size / CHUNK].clone();
    }
    return new TermList(newEditor, copy, size);
  }

  void add(byte[] key) {
    if (size % CHUNK == 0) {
      chunks = Arrays.copyOf(chunks, chunks.length + 1);
      chunks[size / CHUNK] = new byte[CHUNK][];
    }
    chunks[size / CHUNK][size % CHUNK] = key;
    size++;
  }

  byte[] get(int position) {
    return chunks[position / CHUNK][position % CHUNK];
  }

  int size() {
    return size;
  }
}
