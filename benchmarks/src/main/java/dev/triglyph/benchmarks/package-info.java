/** The commands of {@code bin/benchmark}, which measure Triglyph alone and beside other stores. */
@NullMarked
package dev.triglyph.benchmarks;

import org.jspecify.annotations.NullMarked;
