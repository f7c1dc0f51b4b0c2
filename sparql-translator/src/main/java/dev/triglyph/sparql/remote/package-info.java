/** Outgoing HTTP, for SERVICE and LOAD, to allowed addresses only. */
@NullMarked
package dev.triglyph.sparql.remote;

import org.jspecify.annotations.NullMarked;
