package dev.triglyph.browse;

/** A term and how often it occurs. */
public record ValueCount(Value value, long count) {}
