/** Text to Jena's syntax trees, within stated limits and with errors that show their place. */
@NullMarked
package dev.triglyph.sparql.syntax;

import org.jspecify.annotations.NullMarked;
