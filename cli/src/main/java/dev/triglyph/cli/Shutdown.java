package dev.triglyph.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.ExitCode;

/**
 * Turns SIGTERM and SIGINT into the ordinary end of a command that runs until it is stopped: the
 * command's own thread closes what it opened, and decides the exit status.
 */
final class Shutdown {
  private static final int PATIENCE_SECONDS = 60;

  private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();

  /** From now on, a signal ends {@link #await} rather than the process. */
  void listen() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "triglyph-shutdown"));
  }

  void await() {
    requested.join();
  }

  void exit(int exitStatus) {
    status.complete(exitStatus);
    System.exit(exitStatus);
  }

  private void stop() {
    requested.complete(true);
    status.completeOnTimeout(ExitCode.SOFTWARE, PATIENCE_SECONDS, TimeUnit.SECONDS);
    // Only halting replaces the status that a signal has set.
    Runtime.getRuntime().halt(status.join());
  }
}
