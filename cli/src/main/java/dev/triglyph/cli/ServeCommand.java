package dev.triglyph.cli;

import dev.triglyph.Options;
import dev.triglyph.Triglyph;
import dev.triglyph.http.Server;
import dev.triglyph.http.ServerOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Serve the store over HTTP: on loopback and read-only, unless told otherwise.",
    footer = {
      "",
      "If TRIGLYPH_TOKEN is set, writes need it as a Bearer token or a Basic password.",
      "Off loopback, --allow-writes needs it to be set."
    })
final class ServeCommand implements Subcommand {
  private static final long LEAST_TRIPLES_TO_WARM_UP = 1_000_000;
  private static final Duration USUAL_WARM_UP = Duration.ofSeconds(3);
  private static final int MOST_WARM_UP_ROUNDS = 1000;

  @Mixin StoreArguments store = new StoreArguments();
  @Mixin PortArgument port = new PortArgument();
  @Mixin EngineArguments engine = new EngineArguments();

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to listen on; 0.0.0.0 is all. Default: loopback.")
  @Nullable String host;

  @Option(names = "--allow-writes", description = "Take updates, and create a missing store.")
  boolean allowWrites;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      converter = Durations.InSeconds.class,
      description = "Stop a request after this long; 0 is never. Default: 60.")
  @Nullable Duration timeout;

  @Option(
      names = "--cors",
      paramLabel = "ORIGIN",
      description = "Let web pages from this origin read. May be repeated.")
  List<String> corsOrigins = new ArrayList<>();

  @Option(
      names = "--public-url",
      paramLabel = "URL",
      description = "The address that clients use behind a proxy, with its path prefix.")
  @Nullable URI publicUrl;

  @Option(
      names = "--record-navigation",
      description = "Count the links that visitors follow, for the next 'cluster'.")
  boolean recordNavigation;

  @Option(
      names = {"-q", "--quiet"},
      description = "Do not log requests.")
  boolean quiet;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      converter = Durations.InSeconds.class,
      description =
          "How long to practise on made-up data before listening, so that the first queries run at"
              + " full speed. Default: 3 for a million triples or more, else 0.")
  @Nullable Duration warmUp;

  @Override
  public void run(Console console) throws IOException {
    ServerOptions options = serverOptions(console);
    Options.Access access = allowWrites ? Options.Access.CREATE : Options.Access.READ_ONLY;
    try (Triglyph opened = store.open(engine.options(access));
        Server server = StoreArguments.firstUse(opened, () -> start(opened, options, console))) {
      console.shutdown().listen();
      console.tell(
          "Serving %s (%s, %s) at %s"
              .formatted(
                  store.folder,
                  Units.count(opened.size(), "triple"),
                  allowWrites ? "writable" : "read-only",
                  server.uri()));
      console.shutdown().await();
    }
  }

  private Server start(Triglyph opened, ServerOptions options, Console console) throws IOException {
    Duration time =
        warmUp != null
            ? warmUp
            : opened.size() < LEAST_TRIPLES_TO_WARM_UP ? Duration.ZERO : USUAL_WARM_UP;
    String trainingStore = System.getProperty("triglyph.trainingStore");
    if (trainingStore != null && !time.isZero()) {
      console.tell("Warming up...");
      new Rehearsal().run(Path.of(trainingStore), MOST_WARM_UP_ROUNDS, time);
    }
    return Server.start(opened, options);
  }

  private ServerOptions serverOptions(Console console) {
    ServerOptions options =
        port.options()
            .withWrites(allowWrites)
            .withToken(console.environment().get("TRIGLYPH_TOKEN"))
            .withCorsOrigins(corsOrigins)
            .withPublicUrl(publicUrl)
            .withNavigationRecording(recordNavigation)
            .withRequestLog(quiet ? null : console.error());
    if (host != null) {
      options = options.withHost(host);
    }
    return timeout == null ? options : options.withTimeout(timeout.isZero() ? null : timeout);
  }
}
