package dev.triglyph.cli;

import dev.triglyph.Options;
import dev.triglyph.Triglyph;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of every command that opens a store. */
class StoreArguments {
  @Parameters(index = "0", paramLabel = "STORE", description = "The store's folder.")
  Path folder = Path.of("");

  @Option(
      names = "--temp-dir",
      paramLabel = "FOLDER",
      description = "Where temporary files go. Default: inside the store, if that is writable.")
  @Nullable Path tempFolder;

  Triglyph open(Options.Access access) {
    return open(Options.defaults().withAccess(access));
  }

  Triglyph open(Options options) {
    if (folder.toString().isEmpty()) {
      throw new Misuse("The store's name is empty");
    }
    return Triglyph.open(folder, options.withTempDirectory(tempFolder));
  }

  /** The first work on a store that may just have been created. If it fails, none is left. */
  static <T> T firstUse(Triglyph opened, Work<T> work) throws IOException {
    try {
      return work.call();
    } catch (IOException | RuntimeException | Error failure) {
      try {
        opened.abandon();
      } catch (RuntimeException again) {
        failure.addSuppressed(again);
      }
      throw failure;
    }
  }

  /** Work that may fail on a file. */
  interface Work<T> {
    T call() throws IOException;
  }
}
