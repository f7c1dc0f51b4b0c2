package dev.triglyph.sparql;

import dev.triglyph.tables.io.Disk;
import dev.triglyph.tables.io.OutputFile;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/** The local disk without its syncs, for which thousands of tiny stores would otherwise wait. */
final class UnsyncedDisk {
  static final Disk INSTANCE = withoutSyncs(Disk.class, Disk.local());

  private UnsyncedDisk() {}

  private static <T> T withoutSyncs(Class<T> type, T real) {
    InvocationHandler handler =
        (_, method, arguments) -> {
          try {
            Object result =
                method.getName().startsWith("sync") ? null : method.invoke(real, arguments);
            return result instanceof OutputFile file
                ? withoutSyncs(OutputFile.class, file)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
