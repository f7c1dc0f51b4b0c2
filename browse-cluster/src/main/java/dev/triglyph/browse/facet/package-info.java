/** Counting: facets over a selection of resources, and the overview of all data. */
@NullMarked
package dev.triglyph.browse.facet;

import org.jspecify.annotations.NullMarked;
