package dev.triglyph.tables.io;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An interrupt closes a channel, so writes use none, and other uses of one are tried again. */
final class LocalDisk implements Disk {
  static final LocalDisk INSTANCE = new LocalDisk();

  private final FileLocks locks = new FileLocks();

  private LocalDisk() {}

  @Override
  public OutputFile create(Path file) throws IOException {
    Files.deleteIfExists(file);
    return append(Files.createFile(file));
  }

  @Override
  public OutputFile append(Path file) throws IOException {
    long size = Files.size(file);
    RandomAccessFile handle = new RandomAccessFile(file.toFile(), "rw");
    handle.seek(size);
    return new LocalOutput(file, handle);
  }

  @Override
  public InputStream read(Path file) throws IOException {
    // The default file system makes this stream's channel uninterruptible.
    return Files.newInputStream(file);
  }

  @Override
  @SuppressWarnings("MustBeClosedChecker") // The mapped file owns the arena.
  public MappedFile map(Path file) throws IOException {
    return withChannel(
        file,
        channel -> {
          Arena arena = Arena.ofShared();
          try {
            var bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
            return new MappedFile(file, bytes, arena);
          } catch (IOException e) {
            arena.close();
            throw e;
          }
        });
  }

  @Override
  public long size(Path file) throws IOException {
    return Files.size(file);
  }

  @Override
  public boolean exists(Path path) {
    return Files.exists(path);
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void delete(Path path) throws IOException {
    Files.deleteIfExists(path);
  }

  @Override
  public void createDirectories(Path directory) throws IOException {
    Files.createDirectories(directory);
  }

  @Override
  public void syncDirectory(Path directory) throws IOException {
    boolean windows = File.separatorChar == '\\'; // Windows cannot open a directory.
    if (!windows) {
      force(directory);
    }
  }

  @Override
  public void syncFile(Path file) throws IOException {
    force(file);
  }

  @Override
  public List<Path> list(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.sorted().toList();
    }
  }

  @Override
  public @Nullable Closeable tryLock(Path file) throws IOException {
    return locks.tryLock(file);
  }

  private static void force(Path path) throws IOException {
    withChannel(
        path,
        channel -> {
          try {
            channel.force(true);
          } catch (ClosedByInterruptException e) {
            throw e;
          } catch (IOException e) {
            // File systems that cannot be written, such as SquashFS, refuse to sync.
            if (!Files.getFileStore(path).isReadOnly()) {
              throw e;
            }
          }
          return path;
        });
  }

  private static <T> T withChannel(Path path, ChannelTask<T> task) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try (FileChannel channel = FileChannel.open(path)) {
          return task.run(channel);
        } catch (ClosedByInterruptException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private interface ChannelTask<T> {
    T run(FileChannel channel) throws IOException;
  }

  private record LocalOutput(Path path, RandomAccessFile handle) implements OutputFile {
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        handle.write(bytes, offset, length);
      } catch (IOException e) {
        throw named(e);
      }
    }

    @Override
    public void sync() throws IOException {
      try {
        handle.getFD().sync();
      } catch (IOException e) {
        throw named(e);
      }
    }

    @Override
    public void seek(long position) throws IOException {
      handle.seek(position);
    }

    @Override
    public void truncate(long size) throws IOException {
      handle.setLength(size);
      handle.seek(size);
    }

    @Override
    public void close() throws IOException {
      handle.close();
    }

    /** The store, its temporary files and a backup may each be on another disk. */
    private IOException named(IOException failure) {
      return new IOException("Cannot write " + path + ": " + failure.getMessage(), failure);
    }
  }
}
