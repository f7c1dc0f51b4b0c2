/** The bridge between Triglyph's terms and Jena's nodes. */
@NullMarked
package dev.triglyph.sparql.jena;

import org.jspecify.annotations.NullMarked;
