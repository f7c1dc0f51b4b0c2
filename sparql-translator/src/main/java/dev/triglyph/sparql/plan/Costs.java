package dev.triglyph.sparql.plan;

/** What operators spend on one row, in about nanoseconds. Only the ratios matter. */
final class Costs {
  static final double OPEN = 300;
  static final double SCAN = 2;
  static final double OUTPUT = 2.5;
  static final double MERGE_LEFT = 2.5;
  static final double MERGE_RIGHT = 1.5;

  /** A seek in a merge, with the small batch that is read after it. */
  static final double SKIP = 400;

  static final double SEEK_FORWARD = 120;
  static final double SEEK_AT_RANDOM = 350;
  static final double LOAD = 7;
  static final double HASH_BUILD = 14;
  static final double HASH_PROBE = 5;
  static final double SORT = 25;
  static final double EXPRESSION = 4;
  static final double TEXT_IN_ORDER = 30;
  static final double TEXT_AT_RANDOM = 200;
  static final double SORTED_GROUP = 2;
  static final double HASH_GROUP = 5;

  /** What a row costs on top once the groups have outgrown the processor's cache. */
  static final double CACHE_MISS = 30;

  static final double CACHED_GROUPS = 100_000;
  static final double PATH_STEP = 40;

  /** Planning and running a subplan for one row. */
  static final double SUBPLAN = 30_000;

  private Costs() {}
}
