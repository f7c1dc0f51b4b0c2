/**
 * Reads RDF documents into a {@link dev.triglyph.tables.QuadTarget} ({@link
 * dev.triglyph.loader.RdfSource}) and writes quads back as documents ({@link
 * dev.triglyph.loader.RdfDump}, {@link dev.triglyph.loader.RdfWriter}).
 *
 * <p>Jena is touched only when Turtle, TriG, RDF/XML or JSON-LD is read.
 */
@NullMarked
package dev.triglyph.loader;

import org.jspecify.annotations.NullMarked;
