package dev.triglyph.store.files;

/** One commit in the log, with its changes as a {@link Journal} wrote them. */
public record LogRecord(CommitMark mark, byte[] changes) {}
