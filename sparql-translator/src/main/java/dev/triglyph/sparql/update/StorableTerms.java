package dev.triglyph.sparql.update;

import dev.triglyph.sparql.SparqlException;
import dev.triglyph.sparql.algebra.ReservedGraphs;
import dev.triglyph.tables.term.Quad;
import dev.triglyph.tables.term.Term;

/**
 * Keeps out the few terms that SPARQL can write but not find again, or that a dump would not
 * restore.
 */
final class StorableTerms {
  private static final int MOST_NESTING = 64;
  private static final int MOST_PRIMARY_SUBTAG_LETTERS = 8;

  private StorableTerms() {}

  static Quad checked(Quad quad) {
    if (quad.graph() instanceof Term.Iri name && ReservedGraphs.contains(name)) {
      throw new SparqlException(
          SparqlException.Kind.UPDATE, "<" + name.value() + "> cannot name a stored graph");
    }
    Term object = quad.object();
    for (int depth = 1; object instanceof Term.Triple triple; depth++) {
      if (depth > MOST_NESTING) {
        throw new SparqlException(
            SparqlException.Kind.LIMIT,
            "A triple term passes the limit of " + MOST_NESTING + " levels of nesting");
      }
      object = triple.object();
    }
    if (object instanceof Term.LangString(_, String language, _)
        && (language + "-").indexOf('-') > MOST_PRIMARY_SUBTAG_LETTERS) {
      throw new SparqlException(
          SparqlException.Kind.UPDATE, "\"" + language + "\" is not a language tag");
    }
    return quad;
  }
}
