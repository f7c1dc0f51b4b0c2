/** Counts of the links that people follow, by which the layout is tuned. */
@NullMarked
package dev.triglyph.browse.navigation;

import org.jspecify.annotations.NullMarked;
