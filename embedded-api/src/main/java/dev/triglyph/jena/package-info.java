/** A store as a Jena dataset. It uses only the public API; applications need not name it. */
@NullMarked
package dev.triglyph.jena;

import org.jspecify.annotations.NullMarked;
