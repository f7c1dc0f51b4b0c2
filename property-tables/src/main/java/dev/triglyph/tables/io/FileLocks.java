package dev.triglyph.tables.io;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * POSIX drops a process's lock when it closes any handle on the file. So each file has one handle
 * here, whatever path leads to it, which stays open while anyone in the process has the lock, even
 * a copy of this class in another class loader.
 */
final class FileLocks {
  private final Map<Object, FileChannel> channels = new HashMap<>();

  synchronized @Nullable Closeable tryLock(Path file) throws IOException {
    Object identity = identityOf(file);
    FileChannel known = channels.get(identity);
    FileChannel channel = known == null ? FileChannel.open(file, WRITE) : known;
    channels.put(identity, channel);
    try {
      if (channel.tryLock() != null) {
        return () -> close(identity, channel);
      }
    } catch (OverlappingFileLockException heldInThisProcess) {
      return null;
    } catch (IOException e) {
      close(identity, channel);
      throw e;
    }
    close(identity, channel);
    return null;
  }

  private synchronized void close(Object identity, FileChannel channel) throws IOException {
    channels.remove(identity, channel);
    channel.close();
  }

  private static Object identityOf(Path file) throws IOException {
    try {
      Files.createFile(file);
    } catch (FileAlreadyExistsException _) {
      // It outlasts its holders.
    }
    Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    return key == null ? file.toRealPath() : key;
  }
}
