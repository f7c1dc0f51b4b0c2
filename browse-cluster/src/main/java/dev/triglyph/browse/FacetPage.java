package dev.triglyph.browse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The resources that a selection matches, and the ways to narrow it.
 *
 * @param facets at most 100: rdf:type, then those that the most matches have
 * @param propertyCount the number of all properties that the matches have
 * @param sparql a query for the matches; null if SPARQL cannot spell a term, such as a blank node
 */
public record FacetPage(
    Matches matches, List<Facet> facets, long propertyCount, @Nullable String sparql) {}
