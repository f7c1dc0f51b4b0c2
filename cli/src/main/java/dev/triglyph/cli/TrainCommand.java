package dev.triglyph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.triglyph.Format;
import dev.triglyph.Options;
import dev.triglyph.Triglyph;
import dev.triglyph.http.Server;
import dev.triglyph.http.ServerOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Does a little of everything on generated data, while the launcher has the JVM record the classes
 * and method profiles for its AOT cache.
 */
@Command(name = "train", hidden = true)
final class TrainCommand implements Subcommand {
  private static final String PREFIX = "PREFIX : <http://example.org/shop/> ";
  private static final List<Format> ROW_FORMATS =
      List.of(Format.JSON, Format.CSV, Format.TSV, Format.XML);

  @Parameters(paramLabel = "FOLDER", description = "A new folder to work in.")
  Path folder = Path.of("");

  @Option(names = "--orders", description = "The size of the data.")
  int orders = 25_000;

  @Option(names = "--rounds", description = "How often each look-up is asked.")
  int rounds = 100;

  @Override
  public void run(Console console) throws IOException {
    Path data = Files.createDirectory(folder).resolve("shop.nq");
    String store = folder.resolve("store").toString();
    TrainingData.write(data, orders);
    List<String> bulk = queries("training-bulk.rq");
    List<String> lookups = queries("training-lookups.rq");
    run(console, "load", store, data.toString());
    serve(Path.of(store), bulk, lookups);
    run(console, "update", store, PREFIX + "INSERT { ?s :seen 1 } WHERE { ?s :partOf ?s }");
    for (String lookup : lookups) {
      run(console, "query", store, lookup.replace("NUMBER", "1"));
    }
    run(console, "query", store, bulk.getFirst(), "--explain");
    run(console, "query", store, bulk.getFirst(), "--results", "csv");
    run(console, "dump", store, "--graph", "http://example.org/shop/ledger/0");
    run(console, "stats", store);
    run(console, "demo", "--no-serve");
    run(console, "serve", "--help");
  }

  /** Each paragraph of the file is a query. */
  private static List<String> queries(String resource) throws IOException {
    return List.of(Resources.text(resource).split("\\R\\R", -1)).stream()
        .map(query -> PREFIX + query)
        .toList();
  }

  private static void run(Console console, String... arguments) throws IOException {
    Console silent =
        new Console(
            InputStream.nullInputStream(),
            new StandardOutput(OutputStream.nullOutputStream(), true),
            console.error(),
            true,
            console.columns(),
            console.environment(),
            console.shutdown());
    if (Main.run(silent, arguments) != 0) {
      throw new IOException("Training failed at: " + String.join(" ", arguments));
    }
  }

  private void serve(Path store, List<String> bulk, List<String> lookups) throws IOException {
    ServerOptions options =
        ServerOptions.defaults().withPort(0).withRequestLog(OutputStream.nullOutputStream());
    try (Triglyph opened =
            Triglyph.open(store, Options.defaults().withAccess(Options.Access.READ_ONLY));
        Server server = Server.start(opened, options)) {
      for (int i = 0; i < 2 * bulk.size(); i++) {
        ask(server.uri(), bulk.get(i / 2), i);
      }
      for (int round = 0; round < rounds; round++) {
        for (String lookup : lookups) {
          ask(server.uri(), lookup.replace("NUMBER", Integer.toString(round * 7)), round);
        }
      }
    }
  }

  private static void ask(URI server, String query, int turn) throws IOException {
    URI address = server.resolve("sparql?query=" + URLEncoder.encode(query, UTF_8));
    URLConnection connection = address.toURL().openConnection(Proxy.NO_PROXY);
    String rows = ROW_FORMATS.get(turn % ROW_FORMATS.size()).mediaType();
    connection.setRequestProperty("Accept", rows + ", text/turtle");
    try (InputStream answer = connection.getInputStream()) {
      answer.transferTo(OutputStream.nullOutputStream());
    }
  }
}
