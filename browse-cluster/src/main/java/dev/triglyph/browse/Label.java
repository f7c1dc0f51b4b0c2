package dev.triglyph.browse;

/**
 * A resource's name for the reader.
 *
 * @param language empty if it has none
 */
public record Label(String text, String language) {}
