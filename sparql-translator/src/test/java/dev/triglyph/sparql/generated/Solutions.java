package dev.triglyph.sparql.generated;

import dev.triglyph.tables.term.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The specification's operations on solutions and multisets of them. */
final class Solutions {
  private static final int MOST_ROWS = 1500;

  private Solutions() {}

  static boolean compatible(Map<String, Term> left, Map<String, Term> right) {
    for (var entry : left.entrySet()) {
      if (!entry.getValue().equals(right.getOrDefault(entry.getKey(), entry.getValue()))) {
        return false;
      }
    }
    return true;
  }

  static Map<String, Term> merge(Map<String, Term> left, Map<String, Term> right) {
    Map<String, Term> merged = new HashMap<>(left);
    merged.putAll(right);
    return merged;
  }

  static Map<String, Term> restrict(Map<String, Term> row, Collection<String> names) {
    Map<String, Term> kept = new HashMap<>(row);
    kept.keySet().retainAll(names);
    return kept;
  }

  static List<Map<String, Term>> join(List<Map<String, Term>> left, List<Map<String, Term>> right) {
    List<Map<String, Term>> rows = new ArrayList<>();
    for (Map<String, Term> first : left) {
      right.stream()
          .filter(second -> compatible(first, second))
          .forEach(second -> rows.add(merge(first, second)));
      checkSize(rows);
    }
    return rows;
  }

  static List<Map<String, Term>> union(
      List<Map<String, Term>> left, List<Map<String, Term>> right) {
    List<Map<String, Term>> rows = new ArrayList<>(left);
    rows.addAll(right);
    return rows;
  }

  static void checkSize(List<Map<String, Term>> rows) {
    if (rows.size() > MOST_ROWS) {
      throw new NoSingleAnswer("too many rows");
    }
  }
}
