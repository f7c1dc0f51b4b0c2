package dev.triglyph.loader;

/** Adds up the bytes that all threads read, for one listener. */
final class ProgressCount {
  private final ParseProgress listener;
  private final long totalBytes;
  private long bytesRead;

  ProgressCount(ParseProgress listener, long totalBytes) {
    this.listener = listener;
    this.totalBytes = totalBytes;
  }

  synchronized void add(long bytes) {
    bytesRead += bytes;
    listener.advanced(bytesRead, totalBytes);
  }
}
