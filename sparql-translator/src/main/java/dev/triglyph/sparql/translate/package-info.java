/** Jena's syntax trees, by way of its algebra, to the logical plan. */
@NullMarked
package dev.triglyph.sparql.translate;

import org.jspecify.annotations.NullMarked;
