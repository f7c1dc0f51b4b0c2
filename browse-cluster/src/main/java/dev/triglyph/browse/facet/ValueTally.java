package dev.triglyph.browse.facet;

import dev.triglyph.browse.graph.Longs;
import java.util.List;

/** Takes a property's values in ascending order, and keeps the most frequent and a sample. */
final class ValueTally {
  private static final int SAMPLE_SIZE = 128;

  private final Top<Long> top;
  private final Longs sample = new Longs();
  private final long sampleStep;
  private long untilSample;
  private long distinct;
  private long current;
  private long count;

  /** Of about that many rows it keeps that many values. */
  ValueTally(long rows, int limit) {
    top = new Top<>(limit);
    sampleStep = Math.max(1, rows / SAMPLE_SIZE);
    untilSample = sampleStep / 2;
  }

  void add(long[] values, int size) {
    for (int i = 0; i < size; i++) {
      if (values[i] != current) {
        endRun();
        current = values[i];
      }
      count++;
    }
  }

  /** Call it after the last value. */
  void endRun() {
    if (count > 0) {
      distinct++;
      if (top.wants(count)) {
        top.offer(current, count);
      }
      for (untilSample -= count; untilSample < 0; untilSample += sampleStep) {
        sample.add(current);
      }
      count = 0;
    }
  }

  long distinct() {
    return distinct;
  }

  List<Top.Counted<Long>> top() {
    return top.bestFirst();
  }

  /** Values at even steps through the rows. */
  long[] sample() {
    return sample.toArray();
  }
}
