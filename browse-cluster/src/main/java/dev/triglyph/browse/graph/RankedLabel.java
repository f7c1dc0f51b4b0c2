package dev.triglyph.browse.graph;

import dev.triglyph.browse.Label;
import java.util.Comparator;

/** A label with the rank of its property. The order is the choice among equally good languages. */
public record RankedLabel(int rank, Label label) implements Comparable<RankedLabel> {
  private static final Comparator<RankedLabel> ORDER =
      Comparator.comparingInt(RankedLabel::rank)
          .thenComparing(ranked -> ranked.label.language())
          .thenComparing(ranked -> ranked.label.text());

  @Override
  public int compareTo(RankedLabel other) {
    return ORDER.compare(this, other);
  }
}
