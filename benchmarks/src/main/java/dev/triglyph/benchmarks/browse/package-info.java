/** Measures browsing: the navigation layout, and facets beside SPARQL. */
@NullMarked
package dev.triglyph.benchmarks.browse;

import org.jspecify.annotations.NullMarked;
