package dev.triglyph.store;

import dev.triglyph.store.files.Head;
import dev.triglyph.store.files.ManifestFile;
import dev.triglyph.store.files.StoreFolder;
import dev.triglyph.tables.QuadSource;
import dev.triglyph.tables.io.CorruptFileException;
import dev.triglyph.tables.io.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A folder of quads, open for writing or for reading only. Thread-safe. Any method may throw a
 * {@link CorruptFileException}, and a {@link StoreClosedException} once the store is closed.
 */
public final class Store implements AutoCloseable {
  private final StoreFolder folder;
  private final StoreOptions options;
  private final FilePool pool;
  private final History history;
  private final Versions versions;
  private final @Nullable Writing writing;
  private final AtomicBoolean closed = new AtomicBoolean();

  private record Writing(Writer writer, TupleMover mover) {}

  private Store(Path path, StoreOptions options, boolean readOnly, @Nullable Projector projector)
      throws IOException {
    this.options = options;
    folder = folderAt(path, options.disk());
    pool = new FilePool(folder);
    history = new History(pool, options.clock());
    if (readOnly) {
      Opening.requireStore(folder);
      versions = new Follower(pool);
      writing = null;
    } else {
      Writer writer = Opening.forWriting(pool, options);
      versions = writer;
      writing = new Writing(writer, new TupleMover(writer, options, projector));
    }
  }

  public static Store open(Path folder) throws IOException {
    return open(folder, StoreOptions.defaults());
  }

  /**
   * Opens a store as its one writer, and creates it if the folder is missing or empty.
   *
   * @throws StoreLockedException if it has a writer
   * @throws NotAStoreException if the folder holds something else
   */
  public static Store open(Path folder, StoreOptions options) throws IOException {
    return new Store(folder, options, false, null);
  }

  /** Opens a store as its one writer, with what makes its {@linkplain #project projections}. */
  public static Store open(Path folder, StoreOptions options, Projector projector)
      throws IOException {
    return new Store(folder, options, false, projector);
  }

  public static Store openReadOnly(Path folder) throws IOException {
    return openReadOnly(folder, StoreOptions.defaults());
  }

  /** Opens a store without a lock or any write. Each snapshot has the writer's latest commit. */
  public static Store openReadOnly(Path folder, StoreOptions options) throws IOException {
    return new Store(folder, options, true, null);
  }

  public static boolean exists(Path folder) {
    return Disk.local().exists(folderAt(folder, Disk.local()).manifest());
  }

  public Path folder() {
    return folder.path();
  }

  /** The folder for temporary files, which may not exist yet. */
  public Path tempFolder() {
    return TempSpace.rootOf(folder, options);
  }

  /** The latest commit. It waits for no writer. */
  public Snapshot snapshot() {
    return new PinnedSnapshot(pin());
  }

  /**
   * The store as a commit left it.
   *
   * @throws EpochUnavailableException if {@link #history} does not list it
   */
  public Snapshot snapshotAt(long epoch) throws IOException {
    try (Version present = pin()) {
      return new PinnedSnapshot(
          epoch == present.epoch() ? present.retain() : history.at(epoch, present.mark()));
    }
  }

  /** The store as the last commit up to that time left it. */
  public Snapshot snapshotAt(Instant time) throws IOException {
    try (Version present = pin()) {
      return time.isBefore(present.mark().time())
          ? snapshotAt(history.epochAt(time, present.mark()))
          : new PinnedSnapshot(present.retain());
    }
  }

  /**
   * Starts a transaction once those that came earlier have ended.
   *
   * @throws java.io.InterruptedIOException if the thread is interrupted while it waits
   */
  public Transaction begin() throws IOException {
    return beginWhenFree();
  }

  /** Starts a transaction, or returns null if others are still in the way after that long. */
  public @Nullable Transaction tryBegin(Duration patience) throws IOException {
    return begin(patience);
  }

  /** Adds quads in one commit: all of them or, whatever goes wrong, none. */
  public LoadSummary load(QuadSource source) throws IOException {
    try (WriteTransaction transaction = beginWhenFree()) {
      transaction.load(source);
      long quadCount = transaction.quadCount();
      long epoch = transaction.commit();
      return new LoadSummary(
          epoch, transaction.quadsRead(), transaction.quadsAdded(), quadCount, folder.totalBytes());
    }
  }

  /** Folds all changes so far into a new base. Readers and writers go on meanwhile. */
  public void compact() throws IOException {
    writing().mover().compact();
  }

  /** Compacts, and makes a new projection of the base. From then on each new base gets one. */
  public void project() throws IOException {
    writing().mover().project();
  }

  /** Moves the write store to one new container, and merges nothing. */
  public void moveToContainers() throws IOException {
    writing().mover().moveToContainer();
  }

  /** The commits that {@link #snapshotAt} can show, oldest first. */
  public List<Commit> history() throws IOException {
    try (Version present = pin()) {
      return history.list(present.mark());
    }
  }

  /** How long an epoch can be asked for after the next has replaced it. */
  public Duration historyDuration() {
    checkOpen();
    try {
      return ManifestFile.read(folder).keep();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Keeps the present epoch and later ones for that long. Zero drops the history. */
  public void keepHistory(Duration duration) throws IOException {
    if (duration.isNegative()) {
      throw new IllegalArgumentException("History cannot be kept for a negative time");
    }
    writing().writer().keepHistory(duration);
  }

  /** Writes a verified copy, itself a store, to a new or empty folder. */
  public void backup(Path target) throws IOException {
    checkOpen();
    Backup.copy(folder, folderAt(target, folder.disk()));
  }

  /** Verifies every checksum and invariant of the files on disk. */
  public void check() throws IOException {
    checkOpen();
    Head head = Head.read(folder);
    ManifestFile.withLatest(
        folder, manifest -> StoreCheck.run(new FilePool(folder), manifest, head));
  }

  public StoreStats stats() throws IOException {
    try (Version present = pin()) {
      return StoreStats.of(present, folder.totalBytes());
    }
  }

  public StoreMetrics metrics() {
    try (Version present = pin()) {
      return new StoreMetrics(
          present.epoch(),
          present.tables().quadCount(),
          writing == null ? 0 : writing.writer().commitCount(),
          writing == null ? 0 : writing.writer().commits().syncCount(),
          present.heapBytes(),
          present.pendingChanges(),
          present.files().containers().size(),
          present.base().fileBytes()
              + present.files().projectionBytes()
              + present.files().containerBytes()
              + versions.logBytes(),
          writing == null ? 0 : writing.mover().moves(),
          writing == null ? 0 : writing.mover().rebuilds(),
          writing == null ? 0 : writing.mover().failures());
    }
  }

  /**
   * Ends the store's threads and gives up its lock. An open transaction is aborted. An open
   * snapshot stays readable, and its files are unmapped when it is closed.
   */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      try (versions) {
        if (writing != null) {
          writing.mover().close();
        }
      }
    }
  }

  private static StoreFolder folderAt(Path path, Disk disk) {
    return new StoreFolder(disk, path.toAbsolutePath());
  }

  private WriteTransaction beginWhenFree() throws IOException {
    return Objects.requireNonNull(begin(ChronoUnit.FOREVER.getDuration()));
  }

  private @Nullable WriteTransaction begin(Duration patience) throws IOException {
    Writing parts = writing();
    Turnstile turnstile = parts.writer().turnstile();
    if (!turnstile.enterTransaction(patience)) {
      return null;
    }
    try {
      return new WriteTransaction(parts.writer(), parts.mover());
    } catch (Throwable e) {
      turnstile.leave();
      throw e;
    }
  }

  private Version pin() {
    checkOpen();
    try {
      return versions.pin();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Writing writing() {
    checkOpen();
    if (writing == null) {
      throw new ReadOnlyStoreException(folder.path());
    }
    return writing;
  }

  private void checkOpen() {
    if (closed.get()) {
      throw new StoreClosedException("The store");
    }
  }
}
