package dev.triglyph.sparql;

import dev.triglyph.tables.term.Term;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Searches for a one-to-one renaming of blank nodes that makes two lists of rows the same. */
final class RowMatcher {
  private final List<Map<String, Term>> expected;
  private final List<Map<String, Term>> actual;
  private final boolean inOrder;
  private final BitSet taken = new BitSet();

  RowMatcher(List<Map<String, Term>> expected, List<Map<String, Term>> actual, boolean inOrder) {
    this.expected = expected;
    this.actual = actual;
    this.inOrder = inOrder;
  }

  boolean matches() {
    return expected.size() == actual.size() && matchFrom(0, Map.of());
  }

  private boolean matchFrom(int row, Map<Term, Term> renaming) {
    if (row == expected.size()) {
      return true;
    }
    for (int other = taken.nextClearBit(0);
        other < (inOrder ? row + 1 : actual.size());
        other = taken.nextClearBit(other + 1)) {
      Map<Term, Term> longer = new HashMap<>(renaming);
      if (unify(expected.get(row), actual.get(other), longer)) {
        taken.set(other);
        if (matchFrom(row + 1, longer)) {
          return true;
        }
        taken.clear(other);
        if (longer.size() == renaming.size()) {
          return false;
        }
      }
    }
    return false;
  }

  private static boolean unify(
      Map<String, Term> left, Map<String, Term> right, Map<Term, Term> renaming) {
    return left.keySet().equals(right.keySet())
        && left.keySet().stream()
            .allMatch(name -> unify(left.get(name), right.get(name), renaming));
  }

  private static boolean unify(Term left, Term right, Map<Term, Term> renaming) {
    if (left instanceof Term.Triple a && right instanceof Term.Triple b) {
      return a.predicate().equals(b.predicate())
          && unify(a.subject(), b.subject(), renaming)
          && unify(a.object(), b.object(), renaming);
    }
    if (!isBlank(left) || !isBlank(right)) {
      return left.equals(right);
    }
    if (!renaming.containsKey(left) && !renaming.containsValue(right)) {
      renaming.put(left, right);
    }
    return right.equals(renaming.get(left));
  }

  private static boolean isBlank(Term term) {
    return term instanceof Term.Blank || term instanceof Term.LabelledBlank;
  }
}
