package dev.triglyph.browse;

import dev.triglyph.tables.term.Term;

/** The terms of RDF's own vocabulary that browsing gives a meaning. */
public final class Rdf {
  private static final String NAMESPACE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";

  public static final Term.Iri TYPE = new Term.Iri(NAMESPACE + "type");
  public static final Term.Iri VALUE = new Term.Iri(NAMESPACE + "value");
  public static final Term.Iri FIRST = new Term.Iri(NAMESPACE + "first");
  public static final Term.Iri REST = new Term.Iri(NAMESPACE + "rest");
  public static final Term.Iri NIL = new Term.Iri(NAMESPACE + "nil");

  private Rdf() {}
}
