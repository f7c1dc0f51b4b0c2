/** Runs logical plans, and makes the triples of CONSTRUCT and DESCRIBE from their solutions. */
@NullMarked
package dev.triglyph.sparql.run;

import org.jspecify.annotations.NullMarked;
