package dev.triglyph.browse.graph;

import java.util.List;

/** A resource's links by one property in one direction: their number, and the first of them. */
public record Group(Node property, long total, List<Node> values) {
  /** A list of up to this many values is shown whole. */
  public static final int WHOLE = 100;

  private static final int FIRST = 50;

  /** How many of that many values are shown at first. */
  public static int shown(long total) {
    return total <= WHOLE ? (int) total : FIRST;
  }
}
