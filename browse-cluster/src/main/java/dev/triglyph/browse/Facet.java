package dev.triglyph.browse;

import dev.triglyph.tables.term.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One property among the matches of a selection.
 *
 * @param resources the number of matches that have it
 * @param values the most frequent, first
 * @param ranges ascending; empty unless it has many numbers or dates
 */
public record Facet(
    Term.Iri property,
    @Nullable Label label,
    long resources,
    long distinctValues,
    List<ValueCount> values,
    List<RangeCount> ranges) {}
