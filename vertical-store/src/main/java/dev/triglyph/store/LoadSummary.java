package dev.triglyph.store;

/**
 * What a load did.
 *
 * @param quadsRead with repeats
 * @param quadsAdded those that the store did not hold yet
 * @param quadCount the store's quads afterwards
 * @param diskBytes the store's size afterwards
 */
public record LoadSummary(
    long epoch, long quadsRead, long quadsAdded, long quadCount, long diskBytes) {}
