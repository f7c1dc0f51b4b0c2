package dev.triglyph.store.files;

import dev.triglyph.tables.io.OutputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Appends frames to a log, for one thread at a time. A frame that fails is cut off again. */
public final class LogWriter implements Closeable {
  private final String name;
  private final OutputFile file;
  private volatile long length;

  /** Whether the file may hold more than its whole, durable frames. */
  private boolean ragged;

  private LogWriter(String name, OutputFile file, long length) {
    this.name = name;
    this.file = file;
    this.length = length;
  }

  /** A new log that durably holds the records. Its folder is not synced. */
  public static LogWriter create(StoreFolder folder, String name, List<LogRecord> records)
      throws IOException {
    LogWriter log = new LogWriter(name, folder.disk().create(folder.file(name)), 0);
    try {
      if (records.size() > 1) {
        // The last gets a frame of its own, so that damage to the others is no torn tail.
        log.length = log.write(records.subList(0, records.size() - 1));
      }
      if (!records.isEmpty()) {
        log.append(List.of(records.getLast()));
      }
      return log;
    } catch (IOException e) {
      log.close();
      folder.discard(folder.file(name));
      throw e;
    }
  }

  /** Opens a log, drops what lies past its last whole frame, and makes the rest durable. */
  public static LogWriter resume(StoreFolder folder, String name, long length) throws IOException {
    LogWriter log = new LogWriter(name, folder.disk().append(folder.file(name)), length);
    try {
      if (folder.disk().size(folder.file(name)) > 0) {
        log.trim();
      }
      return log;
    } catch (IOException e) {
      log.close();
      throw e;
    }
  }

  public String name() {
    return name;
  }

  /** The durable length. Any thread may ask. */
  public long length() {
    return length;
  }

  /** Returns once the records are durable. */
  public void append(List<LogRecord> records) throws IOException {
    if (ragged) {
      trim();
    }
    ragged = true;
    try {
      long end = length + write(records);
      file.sync();
      length = end;
      ragged = false;
    } catch (IOException e) {
      try {
        trim();
      } catch (IOException again) {
        e.addSuppressed(again);
      }
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private int write(List<LogRecord> records) throws IOException {
    byte[] frame = Frame.encode(records, name, length);
    file.write(frame, 0, frame.length);
    return frame.length;
  }

  private void trim() throws IOException {
    file.truncate(length);
    file.sync();
    ragged = false;
  }
}
