package dev.triglyph.benchmarks.kernels;

import java.io.IOException;
import java.util.Locale;

/** An inner loop, as a job of {@link Fixture#ROWS} rows. */
public enum Kernel {
  DECODE_CONSTANT,
  DECODE_FRAME,
  DECODE_DELTA,
  DECODE_GROUPS,
  SEEK_AHEAD,
  SEEK_ANYWHERE,
  TERMS_IN_ORDER,
  TERMS_ANYWHERE,
  MERGE_JOIN,
  BITMAP_JOIN,
  GROUPING,
  RADIX_SORT,
  PARSE_NTRIPLES,
  WRITE_CSV;

  Job prepare(Fixture fixture) throws IOException {
    return switch (this) {
      case DECODE_CONSTANT -> TableJobs.decode(fixture.table(Shape.CONSTANT));
      case DECODE_FRAME -> TableJobs.decode(fixture.table(Shape.FRAME));
      case DECODE_DELTA -> TableJobs.decode(fixture.table(Shape.DELTA));
      case DECODE_GROUPS -> TableJobs.decode(fixture.table(Shape.GROUPS));
      case SEEK_AHEAD -> TableJobs.seek(fixture.table(Shape.FRAME), false);
      case SEEK_ANYWHERE -> TableJobs.seek(fixture.table(Shape.FRAME), true);
      case TERMS_IN_ORDER -> TableJobs.terms(fixture, false);
      case TERMS_ANYWHERE -> TableJobs.terms(fixture, true);
      case MERGE_JOIN -> EngineJobs.mergeJoin(fixture);
      case BITMAP_JOIN -> EngineJobs.bitmapJoin(fixture);
      case GROUPING -> EngineJobs.grouping(fixture);
      case RADIX_SORT -> EngineJobs.radixSort(fixture);
      case PARSE_NTRIPLES -> TextJobs.parse(fixture);
      case WRITE_CSV -> TextJobs.writeCsv(fixture);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
