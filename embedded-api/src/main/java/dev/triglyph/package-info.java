/**
 * Triglyph as a library. Start at {@link dev.triglyph.Triglyph#open(java.nio.file.Path)}. Every
 * failure is a {@link dev.triglyph.TriglyphException}.
 */
@NullMarked
package dev.triglyph;

import org.jspecify.annotations.NullMarked;
