package dev.triglyph.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.triglyph.Options;
import dev.triglyph.Triglyph;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A store, a server for it on a free loopback port, and ways to call that. */
final class TestServer implements AutoCloseable {
  static final ServerOptions WRITABLE = ServerOptions.defaults().withWrites(true);

  /** Works for hours and gives no row. */
  static final String ENDLESS = "SELECT * { " + digits(12) + " FILTER (RAND() > 2) }";

  static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final Triglyph store;
  final Server server;

  TestServer(Path folder, ServerOptions options) {
    this(folder, Options.defaults(), options);
  }

  TestServer(Path folder, Options storeOptions, ServerOptions options) {
    store = Triglyph.open(folder, storeOptions);
    server = Server.start(store, options.withPort(0));
  }

  /** A pattern with ten to the power of {@code count} solutions. */
  static String digits(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "VALUES ?v" + i + " {0 1 2 3 4 5 6 7 8 9}")
        .collect(Collectors.joining(" "));
  }

  static String queryPath(String query) {
    return "/sparql?query=" + URLEncoder.encode(query, UTF_8);
  }

  static void assertAnswer(int status, String text, HttpResponse<String> response) {
    assertEquals(status, response.statusCode(), response.body());
    assertTrue(response.body().contains(text), response.body());
  }

  static void await(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertTrue(tries < 1500, "It never happened");
      Thread.sleep(20);
    }
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.port() + path;
  }

  HttpRequest request(String method, String path, byte[] body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url(path)))
            .method(
                method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body));
    return (headers.length == 0 ? request : request.headers(headers)).build();
  }

  HttpResponse<String> sendBytes(String method, String path, byte[] body, String... headers)
      throws Exception {
    return CLIENT.send(request(method, path, body, headers), BodyHandlers.ofString());
  }

  HttpResponse<String> send(String method, String path, String body, String... headers)
      throws Exception {
    return sendBytes(method, path, body == null ? null : body.getBytes(UTF_8), headers);
  }

  HttpResponse<String> get(String path, String... headers) throws Exception {
    return send("GET", path, null, headers);
  }

  HttpResponse<String> update(String text) throws Exception {
    return send("POST", "/update", text, "Content-Type", "application/sparql-update");
  }

  /** A connection on which these bytes have been sent, for what an HTTP client would not do. */
  Socket connect(String request) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.setSoTimeout(30_000);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port()));
    socket.getOutputStream().write(request.getBytes(ISO_8859_1));
    return socket;
  }

  Socket startGet(String path) throws IOException {
    return connect("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
  }

  /** The whole response to a request's first line and headers. */
  String raw(String head) throws IOException {
    try (Socket socket = connect(head + "\r\nConnection: close\r\n\r\n")) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  void awaitInFlight(int count) throws Exception {
    await(
        () ->
            get("/metrics").body().contains("\ntriglyph_http_requests_in_flight " + count + "\n"));
  }

  @Override
  public void close() {
    server.close();
    store.close();
  }
}
