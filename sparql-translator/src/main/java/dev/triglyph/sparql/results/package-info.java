/** The SPARQL result formats, streamed from the bytes of term keys. */
@NullMarked
package dev.triglyph.sparql.results;

import org.jspecify.annotations.NullMarked;
