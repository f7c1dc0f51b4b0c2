/** What readers see of stored quads: a dictionary and one sorted table per property. */
@NullMarked
package dev.triglyph.tables;

import org.jspecify.annotations.NullMarked;
