/** The figures of a race, and the tables and charts made from them. */
@NullMarked
package dev.triglyph.benchmarks.report;

import org.jspecify.annotations.NullMarked;
