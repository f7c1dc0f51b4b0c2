package dev.triglyph.benchmarks.browse;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.triglyph.tables.io.Disk;
import dev.triglyph.tables.io.MappedFile;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Asks Linux which 4 KiB pages of a store's mapped files it has read, and makes it forget them. */
final class PageCache {
  private static final int PAGE_BYTES = 4096;
  private static final int RANDOM = 1;
  private static final int DO_NOT_NEED = 4;

  private final List<MappedFile> files = new ArrayList<>();

  static boolean isAvailable() {
    return System.getProperty("os.name").equals("Linux");
  }

  /** The local disk, with its mappings noted here. */
  Disk disk() {
    return (Disk)
        Proxy.newProxyInstance(
            Disk.class.getClassLoader(),
            new Class<?>[] {Disk.class},
            (_, method, arguments) -> {
              try {
                Object result = method.invoke(Disk.local(), arguments);
                if (result instanceof MappedFile file) {
                  files.add(file);
                }
                return result;
              } catch (InvocationTargetException failure) {
                throw Objects.requireNonNull(failure.getCause());
              }
            });
  }

  /** Drops the files from memory. Without read-ahead, just the pages that are touched come back. */
  void evict(boolean readAhead) {
    for (MappedFile file : mapped()) {
      call("madvise", file.bytes().address(), file.bytes().byteSize(), DO_NOT_NEED);
      try (Arena arena = Arena.ofConfined()) {
        int descriptor = call("open", arena.allocateFrom(file.path().toString()).address(), 0);
        call("posix_fadvise", descriptor, 0, 0, DO_NOT_NEED);
        call("close", descriptor);
      }
      if (!readAhead) {
        call("madvise", file.bytes().address(), file.bytes().byteSize(), RANDOM);
      }
    }
  }

  long residentPages() {
    long count = 0;
    for (MappedFile file : mapped()) {
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment states = arena.allocate(Math.ceilDiv(file.bytes().byteSize(), PAGE_BYTES));
        call("mincore", file.bytes().address(), file.bytes().byteSize(), states.address());
        for (byte state : states.toArray(JAVA_BYTE)) {
          count += state & 1;
        }
      }
    }
    return count;
  }

  private List<MappedFile> mapped() {
    return files.stream().filter(file -> file.arena().scope().isAlive()).toList();
  }

  /** Calls a function of the C library whose arguments each fit a register. */
  private static int call(String name, long... arguments) {
    Linker linker = Linker.nativeLinker();
    MemoryLayout[] layouts =
        Collections.nCopies(arguments.length, JAVA_LONG).toArray(MemoryLayout[]::new);
    MethodHandle function =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow(name),
            FunctionDescriptor.of(ValueLayout.JAVA_INT, layouts));
    int result;
    try {
      result = (int) function.invokeWithArguments(Arrays.stream(arguments).boxed().toList());
    } catch (Throwable failure) {
      throw new IllegalStateException(name + " could not be called", failure);
    }
    if (result < 0) {
      throw new IllegalStateException(name + " failed");
    }
    return result;
  }
}
