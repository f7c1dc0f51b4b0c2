/** The one way to a store's files, so that tests can crash it, fill it and flip its bits. */
@NullMarked
package dev.triglyph.tables.io;

import org.jspecify.annotations.NullMarked;
