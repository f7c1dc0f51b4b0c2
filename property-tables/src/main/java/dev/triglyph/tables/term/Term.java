package dev.triglyph.tables.term;

/** An RDF term, exactly as it was written. Equal objects are the same term. */
public sealed interface Term {
  /** An IRI. */
  record Iri(String value) implements Term {}

  /** A blank node that the store numbered. Numbers survive rebuilds and are never reused. */
  record Blank(long number) implements Term {}

  /** A blank node that keeps the label its maker gave it. */
  record LabelledBlank(String label) implements Term {}

  /** A literal without a language; a plain string has the datatype xsd:string. */
  record Literal(String lexical, String datatype) implements Term {
    public static Literal string(String text) {
      return new Literal(text, Xsd.STRING);
    }
  }

  /**
   * A string with a language.
   *
   * @param language the tag, with its case already normalised
   * @param direction "ltr", "rtl" or empty
   */
  record LangString(String lexical, String language, String direction) implements Term {}

  /** An RDF 1.2 triple term. Only its object may be a literal or another triple term. */
  record Triple(Term subject, Iri predicate, Term object) implements Term {}
}
