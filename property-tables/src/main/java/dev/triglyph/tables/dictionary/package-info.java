/** Sorted term keys, front-coded, and the dictionary that they make. */
@NullMarked
package dev.triglyph.tables.dictionary;

import org.jspecify.annotations.NullMarked;
