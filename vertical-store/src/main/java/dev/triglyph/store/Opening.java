package dev.triglyph.store;

import dev.triglyph.store.files.Checkpoint;
import dev.triglyph.store.files.CommitMark;
import dev.triglyph.store.files.DataFile;
import dev.triglyph.store.files.Head;
import dev.triglyph.store.files.HeadWriter;
import dev.triglyph.store.files.LogWriter;
import dev.triglyph.store.files.Manifest;
import dev.triglyph.store.files.ManifestFile;
import dev.triglyph.store.files.StoreFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NotDirectoryException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Tells a store from other folders, creates one, and recovers one for writing. */
final class Opening {
  private Opening() {}

  static void requireStore(StoreFolder folder) throws NotAStoreException {
    if (folder.disk().exists(folder.unfinishedBackupMark())) {
      throw new NotAStoreException(
          folder.path() + " is a backup that did not finish. Delete it and back up again");
    }
    if (!folder.disk().exists(folder.manifest())) {
      throw new NotAStoreException(
          folder.disk().exists(folder.path())
              ? "%s is not a store: there is no %s".formatted(folder.path(), folder.manifest())
              : "There is no store at " + folder.path());
    }
  }

  static Writer forWriting(FilePool pool, StoreOptions options) throws IOException {
    StoreFolder folder = pool.folder();
    Closeable lock = lock(folder);
    Deque<Closeable> opened = new ArrayDeque<>(List.of(lock));
    try {
      if (!folder.disk().exists(folder.manifest())) {
        create(folder, options);
      }
      Head lastHead = Head.read(folder);
      Manifest manifest = ManifestFile.read(folder);
      Replay replay =
          ManifestFile.withLatest(
                  folder, latest -> Replay.of(pool, latest.current(), Replay.ALL_EPOCHS))
              .reaching(lastHead, folder);
      opened.push(replay.version()::close);
      // A killed writer may have left a manifest or commits that are not yet durable.
      folder.sync();
      LogWriter log = LogWriter.resume(folder, replay.log(), replay.logEnd());
      opened.push(log);
      folder.deleteAllBut(manifest.fileNames());
      TempSpace temp = new TempSpace(folder, options);
      temp.deleteLeftovers();
      HeadWriter head = new HeadWriter(folder, replay.version().epoch());
      return new Writer(
          new FileMaker(pool, options, temp),
          pool,
          new ManifestKeeper(pool, manifest, head, options.clock()),
          new GroupCommit(replay.version(), log, head),
          List.of(head, lock));
    } catch (Throwable e) {
      for (Closeable resource : opened) {
        try {
          resource.close();
        } catch (IOException again) {
          e.addSuppressed(again);
        }
      }
      throw e;
    }
  }

  private static Closeable lock(StoreFolder folder) throws IOException {
    try {
      folder.create();
      requireStoreOrVacant(folder);
      return WriterLock.acquire(folder);
    } catch (AccessDeniedException e) {
      throw new IOException("No permission to write to the store " + folder.path(), e);
    }
  }

  private static void requireStoreOrVacant(StoreFolder folder) throws IOException {
    try {
      if (folder.isVacant()) {
        return;
      }
    } catch (NotDirectoryException e) {
      throw new NotAStoreException(folder.path() + " is a file, but a store is a folder");
    }
    if (!folder.disk().exists(folder.manifest())
        && !folder.disk().exists(folder.unfinishedBackupMark())) {
      throw new NotAStoreException(
          "%s holds files but no %s, so it is not a store. Choose a new or empty folder"
              .formatted(folder.path(), StoreFolder.nameOf(folder.manifest())));
    }
    requireStore(folder);
  }

  private static void create(StoreFolder folder, StoreOptions options) throws IOException {
    String log = DataFile.COMMITS.newName(0);
    LogWriter.create(folder, log, List.of()).close();
    CommitMark mark = new CommitMark(0, options.clock().instant(), 0, 0, 0);
    Checkpoint empty = new Checkpoint(mark, Map.of(), null, null, List.of(), log);
    ManifestFile.write(folder, new Manifest(Duration.ZERO, 0, false, List.of(empty)));
  }
}
