package dev.triglyph.sparql.translate;

import dev.triglyph.sparql.SparqlException;

/** The answer to whatever Jena can express and SPARQL cannot. */
final class Extensions {
  private Extensions() {}

  static SparqlException refuse(String what) {
    return new SparqlException(
        SparqlException.Kind.UNSUPPORTED, what + " is an extension of Jena, and is not supported");
  }
}
