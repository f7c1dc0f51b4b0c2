/** The operators and functions of SPARQL, one row at a time. This defines every answer. */
@NullMarked
package dev.triglyph.sparql.expr.function;

import org.jspecify.annotations.NullMarked;
