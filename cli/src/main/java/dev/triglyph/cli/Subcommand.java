package dev.triglyph.cli;

import java.io.IOException;

/** A subcommand, whose fields picocli has filled from the arguments. It fails by throwing. */
interface Subcommand {
  void run(Console console) throws IOException;
}
