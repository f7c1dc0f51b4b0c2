package dev.triglyph.tables.io;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a checked file as sections and a table of contents. The table holds numbers in the order
 * in which they were put, which is the order in which {@link ContentsReader} must take them.
 *
 * <pre>
 * sections  one after another
 * table     8 bytes for a number; for a section, 8 of offset and 8 of length
 * end       8 bytes: the offset of the table
 * </pre>
 */
public final class ContentsWriter {
  private final CheckedFileWriter file;
  private final @Nullable Scratch scratch;
  private final ByteWriter table = new ByteWriter();

  public ContentsWriter(CheckedFileWriter file) {
    this(file, null);
  }

  /** Sections that lie in the scratch are moved from there, so as not to take their room twice. */
  public ContentsWriter(CheckedFileWriter file, @Nullable Scratch scratch) {
    this.file = file;
    this.scratch = scratch;
  }

  public void putNumber(long value) {
    table.writeLong(value);
  }

  public void putSection(Section section) throws IOException {
    putNumber(file.position());
    putNumber(section.length());
    file.write(section);
    if (scratch != null) {
      scratch.discard(section);
    }
  }

  /** Completes the file and syncs it. */
  public void finish() throws IOException {
    putNumber(file.position());
    file.write(table.bytes(), 0, table.length());
    file.finish();
  }
}
