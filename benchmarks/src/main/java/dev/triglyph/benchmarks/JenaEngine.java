package dev.triglyph.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Jena's TDB2, loaded by its parallel loader and served by Fuseki. */
final class JenaEngine extends Engine {
  private static final String HEAP = "-Xmx6g";

  JenaEngine(Path folder) {
    super(folder);
  }

  @Override
  double load(Path data) throws IOException, InterruptedException {
    return run(
        command(
            Programs.ofJdk("java"),
            HEAP,
            "-cp",
            classPath(),
            "tdb2.tdbloader",
            "--loader=parallel",
            "--loc=" + store,
            data));
  }

  @Override
  RunningServer serve(Duration limit) throws IOException, InterruptedException {
    int port = RunningServer.freePort();
    return RunningServer.start(
        command(
            Programs.ofJdk("java"),
            HEAP,
            "-cp",
            classPath(),
            "org.apache.jena.fuseki.main.cmds.FusekiMainCmd",
            "--localhost",
            "--tdb2",
            "-q",
            "--port=" + port,
            "--timeout=" + limit.toMillis(),
            "--loc=" + store,
            "/ds"),
        endpoint(port, "/ds/query?query=", limit));
  }

  /** Ours without Triglyph's jars, which would otherwise register with Jena. */
  private static String classPath() {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .filter(jar -> !new File(jar).getName().startsWith("triglyph-"))
        .collect(Collectors.joining(File.pathSeparator));
  }
}
