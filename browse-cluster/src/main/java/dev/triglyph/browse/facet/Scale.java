package dev.triglyph.browse.facet;

import dev.triglyph.tables.term.Kind;
import java.util.List;

/** Values that can be compared with each other. */
public enum Scale {
  NUMBER(
      Kind.INTEGER,
      Kind.INT,
      Kind.LONG,
      Kind.NON_NEGATIVE_INTEGER,
      Kind.DECIMAL,
      Kind.FLOAT,
      Kind.DOUBLE),
  DATE(Kind.DATE),
  DATE_TIME(Kind.DATE_TIME, Kind.DATE_TIME_MICROS),
  YEAR;

  // Ascending and without gaps, so the ends say it all.
  private final int firstKind;
  private final int endKind;

  Scale(Kind... inlineKinds) {
    firstKind = inlineKinds.length == 0 ? 0 : inlineKinds[0].ordinal();
    endKind = firstKind + inlineKinds.length;
  }

  /** The kinds of id that hold such values. Others are in the dictionary. */
  List<Kind> inlineKinds() {
    return List.of(Kind.values()).subList(firstKind, endKind);
  }
}
