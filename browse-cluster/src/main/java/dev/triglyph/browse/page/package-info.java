/** Resource pages: a term's links, with blank nodes opened in place. */
@NullMarked
package dev.triglyph.browse.page;

import org.jspecify.annotations.NullMarked;
