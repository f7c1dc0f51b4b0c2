/** A base and its layers of changes, read as one set of tables. */
@NullMarked
package dev.triglyph.store.layered;

import org.jspecify.annotations.NullMarked;
