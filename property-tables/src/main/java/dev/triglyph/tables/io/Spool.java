package dev.triglyph.tables.io;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Temporary bytes that one thread writes and any then read: in memory if few, else in a file. */
public final class Spool {
  private static final int LONGS_AT_ONCE = 4096;

  private final Disk disk;
  private final Path folder;
  private final String name;
  private final int bufferBytes;
  private ByteWriter buffer = new ByteWriter();
  private long flushed;
  private @Nullable OutputFile file;
  private @Nullable MappedFile mapped;
  private @Nullable Section mappedContent;

  Spool(Disk disk, Path folder, String name, int bufferBytes) {
    this.disk = disk;
    this.folder = folder;
    this.name = name;
    this.bufferBytes = bufferBytes;
  }

  public long size() {
    return flushed + buffer.length();
  }

  public void write(ByteWriter bytes) throws IOException {
    buffer.write(bytes.bytes(), 0, bytes.length());
    flushIfFull();
  }

  public void write(Section section) throws IOException {
    for (long done = 0; done < section.length(); ) {
      int count = (int) Math.min(section.length() - done, bufferBytes);
      section.copy(done, buffer.reserve(count), buffer.length(), count);
      buffer.setLength(buffer.length() + count);
      done += count;
      flushIfFull();
    }
  }

  public void writeLong(long value) throws IOException {
    buffer.writeLong(value);
    flushIfFull();
  }

  public void writeLongs(long[] values, int from, int to) throws IOException {
    for (int at = from; at < to; at += LONGS_AT_ONCE) {
      int count = Math.min(to - at, LONGS_AT_ONCE);
      MemorySegment target = MemorySegment.ofArray(buffer.reserve(count * Long.BYTES));
      MemorySegment.copy(values, at, target, Section.LONG, buffer.length(), count);
      buffer.setLength(buffer.length() + count * Long.BYTES);
      flushIfFull();
    }
  }

  /** Ends the writing. The section is valid until the spool is discarded. */
  public Section finish() throws IOException {
    if (file == null) {
      return Section.unchecked(MemorySegment.ofArray(buffer.bytes())).slice(0, buffer.length());
    }
    flush().close();
    buffer = new ByteWriter();
    mapped = disk.map(path());
    mappedContent = Section.unchecked(mapped.bytes());
    return mappedContent;
  }

  boolean isFileOf(Section section) {
    return section.equals(mappedContent);
  }

  /** Frees its memory and its file. */
  public void discard() throws IOException {
    buffer = new ByteWriter();
    if (mapped != null) {
      mapped.close();
      mapped = null;
    }
    OutputFile written = file;
    file = null;
    if (written != null) {
      try {
        written.close();
      } finally {
        disk.delete(path());
      }
    }
  }

  private void flushIfFull() throws IOException {
    if (buffer.length() >= bufferBytes) {
      flush();
    }
  }

  private OutputFile flush() throws IOException {
    if (file == null) {
      file = disk.create(path());
    }
    file.write(buffer.bytes(), 0, buffer.length());
    flushed += buffer.length();
    buffer.setLength(0);
    return file;
  }

  private Path path() {
    return folder.resolve(name + ".tmp");
  }
}
