/** Layers of inserts and deletes over a base: the write store on the heap, containers on disk. */
@NullMarked
package dev.triglyph.store.changes;

import org.jspecify.annotations.NullMarked;
