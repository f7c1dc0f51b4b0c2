/**
 * The web interface: the overview, the resource page, the facets and the editor. Each view is JSON.
 * A browser gets that JSON inside a page, whose scripts draw it.
 */
@NullMarked
package dev.triglyph.http.web;

import org.jspecify.annotations.NullMarked;
