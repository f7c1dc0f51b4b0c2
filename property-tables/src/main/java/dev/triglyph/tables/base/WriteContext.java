package dev.triglyph.tables.base;

import dev.triglyph.tables.column.RowSorter;
import dev.triglyph.tables.column.RowWriter;
import dev.triglyph.tables.io.Scratch;

/**
 * What the writers of one order work with.
 *
 * @param bufferRows how many rows or keys a writer may hold in memory
 * @param cancelCheck called now and then; it throws to stop the work
 */
public record WriteContext(Scratch scratch, int blockRows, int bufferRows, Runnable cancelCheck) {
  RowWriter newRowWriter() {
    return new RowWriter(scratch, blockRows);
  }

  RowSorter newRowSorter() {
    return new RowSorter(scratch, bufferRows);
  }
}
