/**
 * Expressions, ordering and aggregates over columns of ids.
 *
 * <p>There are two paths. A formula computes any expression on values, one row at a time. A kernel
 * computes a common expression on ids or bytes, a batch at a time, and leaves to the formula each
 * row that it cannot decide.
 */
@NullMarked
package dev.triglyph.sparql.expr;

import org.jspecify.annotations.NullMarked;
