package dev.triglyph.jena;

import dev.triglyph.StoreView;
import dev.triglyph.Triglyph;
import dev.triglyph.WriteTransaction;
import java.util.function.Consumer;
import org.apache.jena.query.ReadWrite;
import org.apache.jena.query.TxnType;
import org.apache.jena.sparql.JenaTransactionException;
import org.apache.jena.sparql.core.Transactional;
import org.jspecify.annotations.Nullable;

/** Jena's transactions, which belong to a thread, on top of the store's. */
final class ThreadTransactions implements Transactional {
  /**
   * @param promotedFrom the read transaction before a promotion, whose iterators are still valid
   */
  private record Open(TxnType type, StoreView view, @Nullable StoreView promotedFrom) {}

  final DroppedScans dropped = new DroppedScans();
  private final Triglyph store;

  @SuppressWarnings("ThreadLocalUsage") // Each dataset has transactions of its own.
  private final ThreadLocal<@Nullable Open> current = new ThreadLocal<>();

  ThreadTransactions(Triglyph store) {
    this.store = store;
  }

  /** What this thread reads: its transaction, or else the latest commit. */
  StoreView view() {
    dropped.closeCollected();
    Open open = current.get();
    return open == null ? store : open.view;
  }

  /** Makes a change in this thread's transaction, or else in one of its own. */
  void write(Consumer<WriteTransaction> change) {
    if (!isInTransaction()) {
      executeWrite(() -> write(change));
    } else if (promote()) {
      change.accept((WriteTransaction) view());
    } else {
      throw new JenaTransactionException(
          transactionType() == TxnType.READ
              ? "Can't write in a read transaction"
              : "Can't become a write transaction: another has committed since this one began");
    }
  }

  @Override
  public void begin(TxnType type) {
    if (isInTransaction()) {
      throw new JenaTransactionException("Currently in an active transaction");
    }
    current.set(new Open(type, type == TxnType.WRITE ? store.begin() : store.read(), null));
  }

  @Override
  public boolean promote(Promote mode) {
    Open open = required();
    if (open.view instanceof WriteTransaction) {
      return true;
    }
    if (open.type == TxnType.READ) {
      return false;
    }
    long seen = open.view.epoch();
    WriteTransaction writer = store.begin();
    if (mode == Promote.ISOLATED && writer.epoch() != seen) {
      writer.close();
      return false;
    }
    current.set(new Open(open.type, writer, open.view));
    return true;
  }

  @Override
  public void commit() {
    Open open = required();
    try {
      if (open.view instanceof WriteTransaction writer) {
        writer.commit();
      }
    } finally {
      finish(open);
    }
  }

  /** Does nothing outside a transaction, since callers abort after a commit that failed. */
  @Override
  public void abort() {
    Open open = current.get();
    if (open != null) {
      finish(open);
    }
  }

  @Override
  public void end() {
    boolean unfinishedWrite = view() instanceof WriteTransaction;
    abort();
    if (unfinishedWrite) {
      throw new JenaTransactionException(
          "Write transaction with no commit() or abort() before end(): it was aborted");
    }
  }

  @Override
  public @Nullable ReadWrite transactionMode() {
    if (!isInTransaction()) {
      return null;
    }
    return view() instanceof WriteTransaction ? ReadWrite.WRITE : ReadWrite.READ;
  }

  @Override
  public @Nullable TxnType transactionType() {
    Open open = current.get();
    return open == null ? null : open.type;
  }

  @Override
  public boolean isInTransaction() {
    return current.get() != null;
  }

  private Open required() {
    Open open = current.get();
    if (open == null) {
      throw new JenaTransactionException("Not in a transaction");
    }
    return open;
  }

  private void finish(Open open) {
    current.remove();
    open.view.close();
    if (open.promotedFrom != null) {
      open.promotedFrom.close();
    }
  }
}
