package dev.triglyph.tables.base;

import dev.triglyph.tables.column.SortedRows;
import dev.triglyph.tables.io.ContentsReader;
import dev.triglyph.tables.io.ContentsWriter;
import java.io.IOException;

/** All that a base holds for one sort order, as it follows in the file's table of contents. */
public final class OrderLayout {
  final TableDirectory tables;
  final SetWriter.Lists sets;
  final GraphWriter.Lists graphs;

  OrderLayout(TableDirectory tables, SetWriter.Lists sets, GraphWriter.Lists graphs) {
    this.tables = tables;
    this.sets = sets;
    this.graphs = graphs;
  }

  static OrderLayout load(ContentsReader contents) {
    return new OrderLayout(
        TableDirectory.load(contents),
        new SetWriter.Lists(
            SortedRows.load(contents), SortedRows.load(contents), SortedRows.load(contents)),
        new GraphWriter.Lists(SortedRows.load(contents), SortedRows.load(contents)));
  }

  void save(ContentsWriter contents) throws IOException {
    tables.save(contents);
    sets.setOfKey().save(contents);
    sets.members().save(contents);
    sets.inlineRanges().save(contents);
    graphs.blocks().save(contents);
    graphs.counts().save(contents);
  }
}
