package dev.triglyph.browse;

import dev.triglyph.tables.term.Term;

/** The number of triples that link instances of one class to those of another by a property. */
public record ClassLink(Term from, Term.Iri property, Term to, long count) {}
