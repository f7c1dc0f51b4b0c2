/** The {@code triglyph} command: one class for each subcommand, and what they need to print. */
@NullMarked
package dev.triglyph.cli;

import org.jspecify.annotations.NullMarked;
