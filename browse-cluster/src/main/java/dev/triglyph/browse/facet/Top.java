package dev.triglyph.browse.facet;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the items with the highest counts; of equal ones, those that came first. */
final class Top<T> {
  /** An item and its count. */
  record Counted<T>(T item, long count, long arrival) {}

  private final int limit;
  private final Comparator<Counted<T>> worstFirst =
      Comparator.<Counted<T>>comparingLong(Counted::count).thenComparingLong(c -> -c.arrival);
  private final PriorityQueue<Counted<T>> kept = new PriorityQueue<>(worstFirst);
  private long arrivals;
  private long threshold;

  Top(int limit) {
    this.limit = limit;
    threshold = limit == 0 ? Long.MAX_VALUE : 0;
  }

  /** Whether an item with this count would be kept. Asking first saves making the item. */
  boolean wants(long count) {
    return count > threshold;
  }

  void offer(T item, long count) {
    if (wants(count)) {
      kept.add(new Counted<>(item, count, arrivals++));
      if (kept.size() > limit) {
        kept.remove();
      }
      if (kept.size() == limit) {
        threshold = kept.element().count;
      }
    }
  }

  List<Counted<T>> bestFirst() {
    return kept.stream().sorted(worstFirst.reversed()).toList();
  }
}
