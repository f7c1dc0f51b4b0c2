package dev.triglyph.browse;

import dev.triglyph.tables.term.Term;
import org.jspecify.annotations.Nullable;

/** Something that a resource must have. */
public sealed interface Constraint {
  Term.Iri property();

  /** This very term as a value of the property. */
  record Equals(Term.Iri property, Term value) implements Constraint {}

  /**
   * A value in a range, compared as SPARQL does. The bounds are both numbers, both xsd:date, both
   * xsd:dateTime or both xsd:gYear.
   *
   * @param from inclusive; null for no lower bound
   * @param below exclusive; null for no upper bound
   */
  record Range(Term.Iri property, Term.@Nullable Literal from, Term.@Nullable Literal below)
      implements Constraint {
    public Range {
      if (from == null && below == null) {
        throw new IllegalArgumentException("A range needs at least one bound");
      }
    }
  }
}
