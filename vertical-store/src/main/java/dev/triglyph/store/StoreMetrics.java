package dev.triglyph.store;

/**
 * Figures that are cheap to read. The counters start at zero when the store is opened, and stay
 * there in a read-only one.
 *
 * @param pendingChanges the inserts and deletes that are not yet in the base
 * @param diskBytes the files of the present epoch, without history
 */
public record StoreMetrics(
    long epoch,
    long quads,
    long commits,
    long logSyncs,
    long writeStoreBytes,
    long pendingChanges,
    int containers,
    long diskBytes,
    long moves,
    long rebuilds,
    long moverFailures) {}
