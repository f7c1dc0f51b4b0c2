package dev.triglyph.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** Averages measurements, and spells them. */
public final class Figures {
  private Figures() {}

  public static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }

  public static double geometricMean(List<Double> values) {
    return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
  }

  /** Three digits, or all before the point. */
  public static String number(double value) {
    String pattern =
        value >= 99.95 ? "%,.0f" : value >= 9.995 ? "%.1f" : value >= 0.9995 ? "%.2f" : "%.3f";
    return String.format(Locale.ROOT, pattern, value);
  }

  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  public static String times(double ratio) {
    return number(ratio) + "×";
  }

  public static String clients(int count) {
    return count + (count == 1 ? " client" : " clients");
  }
}
