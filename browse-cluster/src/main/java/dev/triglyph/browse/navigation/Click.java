package dev.triglyph.browse.navigation;

import dev.triglyph.tables.term.Term;

/** A followed link. It holds terms, since it outlives any base. */
public record Click(Term from, Term to) {}
