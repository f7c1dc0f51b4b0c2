/**
 * The navigation layout: a record for each resource, in compressed pages that hold resources a
 * click apart. {@link dev.triglyph.browse.layout.LayoutWriter} describes the file.
 */
@NullMarked
package dev.triglyph.browse.layout;

import org.jspecify.annotations.NullMarked;
