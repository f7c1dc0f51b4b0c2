package dev.triglyph.browse;

/** A range and the number of matches that have a value in it. */
public record RangeCount(Constraint.Range range, long count) {}
