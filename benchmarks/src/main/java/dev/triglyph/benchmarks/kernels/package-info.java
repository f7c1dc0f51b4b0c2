/** The inner loops under JMH, each beside a plain copy of its bytes. */
@NullMarked
package dev.triglyph.benchmarks.kernels;

import org.jspecify.annotations.NullMarked;
