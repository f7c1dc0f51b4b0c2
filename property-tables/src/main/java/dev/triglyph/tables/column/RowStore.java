package dev.triglyph.tables.column;

import dev.triglyph.tables.io.ContentsReader;
import dev.triglyph.tables.io.ContentsWriter;
import dev.triglyph.tables.io.Section;
import java.io.IOException;

/** What a {@link RowWriter} wrote. A full block has {@code 1 << blockShift} rows. */
public record RowStore(Section blocks, Section index, int blockShift) {
  /** Where one list lies in the index, and the graph of the blocks that store none. */
  public record Place(long firstEntry, long rowCount, long usualGraph) {}

  public static RowStore load(ContentsReader contents) {
    return new RowStore(
        contents.takeSection(), contents.takeSection(), (int) contents.takeNumber());
  }

  public void save(ContentsWriter contents) throws IOException {
    contents.putSection(blocks);
    contents.putSection(index);
    contents.putNumber(blockShift);
  }
}
