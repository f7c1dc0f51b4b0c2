/** The operations of SPARQL Update, and how each changes a transaction. */
@NullMarked
package dev.triglyph.sparql.update;

import org.jspecify.annotations.NullMarked;
