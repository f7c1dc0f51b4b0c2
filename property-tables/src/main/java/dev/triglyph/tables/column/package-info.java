/** Sorted rows of ids, packed column by column in small blocks. */
@NullMarked
package dev.triglyph.tables.column;

import org.jspecify.annotations.NullMarked;
