package dev.triglyph.browse.layout;

import dev.triglyph.browse.graph.Longs;
import dev.triglyph.browse.navigation.Click;
import dev.triglyph.tables.Tables;
import dev.triglyph.tables.io.Scratch;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** How strongly resources should share a page. A tie is a long: the other node, then a weight. */
final class Ties {
  /** The weight of a link between ordinary resources. */
  private static final int LINK = 16;

  /** Past this many links a resource is a hub, and each of its links counts for ever less. */
  private static final int HUB = 100;

  /** A blank node is read with each resource that shows it, not only when it is clicked. */
  private static final int BLANK_FACTOR = 2;

  /** What a recorded click adds. */
  private static final int CLICK = 2 * LINK;

  private Ties() {}

  static long of(int node, long weight) {
    return (long) node << Integer.SIZE | Math.min(weight, Integer.MAX_VALUE);
  }

  static int node(long tie) {
    return (int) (tie >>> Integer.SIZE);
  }

  static int weight(long tie) {
    return (int) tie;
  }

  /** The ties of recorded clicks, by resource. */
  static Map<Integer, Longs> ofClicks(Map<Click, Long> clicks, Tables base, Numbering numbering) {
    Map<Integer, Longs> ties = new HashMap<>();
    clicks.forEach(
        (click, count) -> {
          int from = (int) numbering.numberOf(base.dictionary().idOf(click.from()));
          int to = (int) numbering.numberOf(base.dictionary().idOf(click.to()));
          if (from != Numbering.NONE && to != Numbering.NONE && from != to) {
            long weight = CLICK * Math.min(count, Integer.MAX_VALUE);
            ties.computeIfAbsent(from, _ -> new Longs()).add(of(to, weight));
            ties.computeIfAbsent(to, _ -> new Longs()).add(of(from, weight));
          }
        });
    return ties;
  }

  /** The ties of all resources: their links, and the clicks. */
  static NodeLists ofResources(
      Drafts drafts, Numbering numbering, Map<Integer, Longs> clicks, Scratch scratch)
      throws IOException {
    NodeLists all = new NodeLists(scratch);
    Longs references = new Longs();
    Longs ties = new Longs();
    for (int resource = 0; resource < drafts.count(); resource++) {
      drafts.references(resource, references);
      ties.resize(0);
      for (int i = 0; i < references.size(); i++) {
        int other = (int) references.get(i);
        if (other >= 0 && other != resource) {
          long degree = Math.max(HUB, Math.max(drafts.degrees[resource], drafts.degrees[other]));
          int factor = numbering.isBlank(Math.min(resource, other)) ? BLANK_FACTOR : 1;
          long weight = (long) factor * LINK * HUB * HUB / (degree * degree);
          if (weight > 0) {
            ties.add(of(other, weight));
          }
        }
      }
      Longs clicked = clicks.isEmpty() ? null : clicks.get(resource);
      for (int i = 0; clicked != null && i < clicked.size(); i++) {
        ties.add(clicked.get(i));
      }
      all.add(ties.array(), 0, ties.size());
    }
    all.finish();
    return all;
  }
}
