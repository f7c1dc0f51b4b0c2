package dev.triglyph.tables.term;

import org.jspecify.annotations.Nullable;

/** A statement. A null graph is the default graph. */
public record Quad(Term subject, Term.Iri predicate, Term object, @Nullable Term graph) {}
