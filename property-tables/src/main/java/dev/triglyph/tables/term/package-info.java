/** RDF terms in their three forms: objects, byte keys and 64-bit ids. */
@NullMarked
package dev.triglyph.tables.term;

import org.jspecify.annotations.NullMarked;
