package dev.triglyph.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  @Test
  void helpIsAResultAndWrongUsageIsNot() {
    Run.of("--help").shows("backup");
    for (String command : Main.parser().getSubcommands().keySet()) {
      Run.of(command, "--help").shows("Usage: triglyph " + command);
    }
    Run.of("--version").shows("Triglyph ");
    Run.of().fails(2, "Usage: triglyph");
    Run.of("qeury").fails(2, "triglyph query");
    Run.of("serve", "store", "--port", "70000").fails(2, "--port");
  }

  @Test
  void completionKnowsOptionsAndTheirValues() {
    Run.of("completion").shows("--skip-bad-lines").shows("jsonld");
  }

  @Test
  void theDemoAnswersItsQueries() {
    Run.of("demo", "--no-serve").shows("1831  \"The Hunchback of Notre-Dame\"@en");
  }

  @Test
  void theTrainingRunGetsThroughAllItsSteps(@TempDir Path folder) {
    Run.of("train", folder.resolve("work"), "--orders", 200, "--rounds", 2).succeeds();
    assertTrue(Files.isDirectory(folder.resolve("work/store")));
  }
}
