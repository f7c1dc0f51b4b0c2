package dev.triglyph.benchmarks;

import picocli.CommandLine.Option;

/** The option that sizes the generated catalogue; a mixin of the commands. */
final class CatalogueSize {
  @Option(
      names = "--works",
      paramLabel = "N",
      converter = Positive.class,
      description = "Works in the generated catalogue; each brings about 23 triples.")
  int works;

  CatalogueSize() {
    this(450_000);
  }

  CatalogueSize(int defaultWorks) {
    works = defaultWorks;
  }
}
