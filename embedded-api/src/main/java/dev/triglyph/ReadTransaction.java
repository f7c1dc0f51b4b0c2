package dev.triglyph;

import dev.triglyph.store.Snapshot;

/**
 * The store as one commit left it, whatever is committed later. Any number of threads may share it.
 * It keeps old files on disk until it is closed.
 */
public final class ReadTransaction extends StoreView {
  private final Snapshot snapshot;

  ReadTransaction(Lifetime lifetime, Settings settings, Snapshot snapshot) {
    super(lifetime, settings);
    this.snapshot = snapshot;
  }

  @Override
  Snapshot pin(Lifetime reader) {
    return snapshot;
  }

  @Override
  public void close() {
    lifetime.close();
  }
}
