package dev.triglyph.loader;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds test suites and datasets that lie beside the project. */
final class SharedFiles {
  private SharedFiles() {}

  /** Skips the test if the file is absent, except in CI. */
  static Path require(String name) {
    Path path = Path.of(System.getProperty("triglyph.root"), "..", "shared", name).normalize();
    if (System.getenv("CI") == null) {
      assumeTrue(Files.exists(path), path + " is absent");
    }
    assertTrue(Files.exists(path), path + " is absent");
    return path;
  }
}
