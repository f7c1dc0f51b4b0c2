package dev.triglyph.tables.io;

import java.io.Closeable;
import java.io.IOException;

/** A file that grows at its end, unbuffered. One thread may sync it while another writes. */
public interface OutputFile extends Closeable {
  void write(byte[] bytes, int offset, int length) throws IOException;

  /** Returns once all that was written before the call is durable. */
  void sync() throws IOException;

  /** Writing goes on from there, over what the file holds. */
  void seek(long position) throws IOException;

  /** Cuts the file; writing goes on from there. */
  void truncate(long size) throws IOException;
}
