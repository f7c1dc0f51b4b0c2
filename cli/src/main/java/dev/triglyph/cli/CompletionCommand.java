package dev.triglyph.cli;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print tab completion for Bash and Zsh: source <(triglyph completion)")
final class CompletionCommand implements Subcommand {
  @Override
  public void run(Console console) throws IOException {
    console.print(AutoComplete.bash("triglyph", Main.parser()));
  }
}
