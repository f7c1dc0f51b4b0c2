package dev.triglyph.store.files;

import dev.triglyph.tables.io.OutputFile;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.ThreadLocalRandom;

/** Keeps the {@link Head} current. Thread-safe. */
public final class HeadWriter implements Closeable {
  private final OutputFile file;
  private Head head;

  /** Keeps the file that is there, since readers have it mapped. */
  public HeadWriter(StoreFolder folder, long epoch) throws IOException {
    boolean exists = folder.disk().exists(folder.head());
    file = exists ? folder.disk().append(folder.head()) : folder.disk().create(folder.head());
    head = new Head(ThreadLocalRandom.current().nextLong(), epoch);
    try {
      write();
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Says that the log is durable up to this epoch. */
  public synchronized void advance(long epoch) {
    announce(new Head(head.stamp(), epoch));
  }

  /** Tells readers to start again from the manifest. */
  public synchronized void restamp(long epoch) {
    announce(new Head(head.stamp() + 1, Math.max(epoch, head.epoch())));
  }

  @Override
  public synchronized void close() throws IOException {
    file.close();
  }

  /** What is announced is durable already, so a failure here must not undo it. */
  private void announce(Head next) {
    head = next;
    try {
      write();
    } catch (IOException e) {
      System.getLogger(HeadWriter.class.getName())
          .log(Level.WARNING, "Other processes will see epoch " + next.epoch() + " late: " + e);
    }
  }

  private void write() throws IOException {
    file.seek(0);
    file.write(head.toBytes(), 0, Head.BYTES);
  }
}
