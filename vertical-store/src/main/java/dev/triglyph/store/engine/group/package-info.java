/** Grouping, aggregates and DISTINCT. */
@NullMarked
package dev.triglyph.store.engine.group;

import org.jspecify.annotations.NullMarked;
