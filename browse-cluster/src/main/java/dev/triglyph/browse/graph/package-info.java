/** The tables read as one set of triples: rows without repeats, labels, and paging by term. */
@NullMarked
package dev.triglyph.browse.graph;

import org.jspecify.annotations.NullMarked;
