/** The store: snapshots for readers, transactions for one writer at a time, and their files. */
@NullMarked
package dev.triglyph.store;

import org.jspecify.annotations.NullMarked;
