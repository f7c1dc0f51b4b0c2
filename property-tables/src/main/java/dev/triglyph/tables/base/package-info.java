/** A base: one file that holds a dictionary, the tables and what is known about them. */
@NullMarked
package dev.triglyph.tables.base;

import org.jspecify.annotations.NullMarked;
