package dev.triglyph.sparql.translate;

import dev.triglyph.tables.term.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A query's text with numbered placeholders where it had plain http IRIs. Equal IRIs have one
 * number.
 *
 * @param iris the IRI for each placeholder
 */
record QueryShape(String text, Map<Term, Term> iris) {
  /**
   * Random and never shown, so that no query can spell it. It lies in the fragment, which resolving
   * against a base drops.
   */
  private static final String PLACEHOLDER =
      "x:#" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ":";

  private static final String PUNCTUATION = "-._~:/?#%=&+,;@()!$*";
  private static final List<String> KEYWORDS =
      List.of("BASE", "FROM", "NAMED", "SERVICE", "SILENT");

  static QueryShape of(String query) {
    StringBuilder text = new StringBuilder(query.length());
    Map<String, String> placeholders = new HashMap<>();
    Map<Term, Term> iris = new HashMap<>();
    int copied = 0;
    for (int open = query.indexOf("<http"); open >= 0; open = query.indexOf("<http", open + 1)) {
      int close = isLikelyConstant(query, open) ? endOfPlainIri(query, open) : -1;
      if (close >= 0 && !query.startsWith("(", close + 1)) {
        String iri = query.substring(open + 1, close);
        String placeholder =
            placeholders.computeIfAbsent(iri, _ -> PLACEHOLDER + iris.size() + ";");
        iris.put(new Term.Iri(placeholder), new Term.Iri(iri));
        text.append(query, copied, open + 1).append(placeholder);
        copied = close;
      }
    }
    return new QueryShape(text.append(query, copied, query.length()).toString(), iris);
  }

  /** The translation of the shape, with the IRIs back in their places. */
  TranslatedQuery fill(TranslatedQuery general) {
    return iris.isEmpty()
        ? general
        : Constants.replace(general, term -> iris.getOrDefault(term, term));
  }

  /** Whether each placeholder is among the constants. */
  boolean fillsEveryPlaceOf(TranslatedQuery general) {
    Set<Term> found = Constants.of(general.selection().pattern());
    found.addAll(general.described());
    return found.containsAll(iris.keySet());
  }

  /** A guess that passes over prefixes, datatypes and the like; a wrong one only costs time. */
  private static boolean isLikelyConstant(String query, int open) {
    int end = open;
    while (end > 0 && query.charAt(end - 1) <= ' ') {
      end--;
    }
    for (String keyword : KEYWORDS) {
      if (query.regionMatches(true, end - keyword.length(), keyword, 0, keyword.length())) {
        return false;
      }
    }
    return !query.startsWith(":", end - 1) && !query.startsWith("^^", end - 2);
  }

  /** The place of the closing bracket, or -1 unless the IRI is absolute and free of oddities. */
  private static int endOfPlainIri(String query, int open) {
    if (!query.startsWith("http://", open + 1) && !query.startsWith("https://", open + 1)) {
      return -1;
    }
    for (int i = open + 1; i < query.length(); i++) {
      char character = query.charAt(i);
      if (!Character.isLetterOrDigit(character) && PUNCTUATION.indexOf(character) < 0) {
        return character == '>' ? i : -1;
      }
    }
    return -1;
  }
}
