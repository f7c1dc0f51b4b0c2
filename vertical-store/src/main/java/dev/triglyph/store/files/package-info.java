/** The files that make a folder a store: manifest, log, head and lock. */
@NullMarked
package dev.triglyph.store.files;

import org.jspecify.annotations.NullMarked;
