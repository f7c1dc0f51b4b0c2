package dev.triglyph.store;

import java.time.Instant;

/** A commit, with the numbers of quads that it added and removed. Epoch 0 is the empty store. */
public record Commit(long epoch, Instant time, long added, long removed) {}
