/** What a person who browses asks for and is shown. All graphs count as one set of triples. */
@NullMarked
package dev.triglyph.browse;

import org.jspecify.annotations.NullMarked;
