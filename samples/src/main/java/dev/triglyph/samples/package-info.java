/** Example programs on the sample catalogue. Each stands alone, and can be copied as a start. */
@NullMarked
package dev.triglyph.samples;

import org.jspecify.annotations.NullMarked;
