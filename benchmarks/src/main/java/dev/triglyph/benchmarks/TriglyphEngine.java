package dev.triglyph.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Triglyph, through the launcher that users run. */
final class TriglyphEngine extends Engine {
  private static final Path LAUNCHER = Workspace.HOME.resolve("bin/triglyph").toAbsolutePath();

  TriglyphEngine(Path folder) {
    super(folder);
  }

  @Override
  double load(Path data) throws IOException, InterruptedException {
    return run(command(LAUNCHER, "load", store, data));
  }

  void check() throws IOException, InterruptedException {
    run(command(LAUNCHER, "check", store));
  }

  @Override
  RunningServer serve(Duration limit) throws IOException, InterruptedException {
    return serve(limit, List.of(), "", List.of());
  }

  /** Serves under a wrapper such as taskset, with more options for the JVM and for the server. */
  RunningServer serve(Duration limit, List<String> wrapper, String jvmOptions, List<String> options)
      throws IOException, InterruptedException {
    int port = RunningServer.freePort();
    ProcessBuilder command =
        command(LAUNCHER, "serve", store, "--port", port, "--timeout", limit.toSeconds());
    command.command().addAll(0, wrapper);
    command.command().addAll(options);
    command.environment().merge("TRIGLYPH_OPTS", jvmOptions, (given, ours) -> given + " " + ours);
    command.environment().remove("TRIGLYPH_TOKEN");
    return RunningServer.start(command, endpoint(port, "/sparql?query=", limit));
  }
}
