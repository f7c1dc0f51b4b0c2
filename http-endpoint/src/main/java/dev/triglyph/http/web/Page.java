package dev.triglyph.http.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Locale;
import java.util.Map;

/**
 * The frame of a page, with a view's data inside. Its name is that of its script and its styles.
 */
enum Page {
  OVERVIEW(""),
  RESOURCE(""),
  FACETS(""),
  EDITOR(
      """
      <link rel="stylesheet" href="{{assets}}vendor/yasgui.css">
      <script defer src="{{assets}}vendor/yasgui.js"></script>
      """);

  /** Only this server's files may run or be fetched, whatever a library's defaults are. */
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
              + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
          "Referrer-Policy",
          "same-origin",
          "X-DNS-Prefetch-Control",
          "off",
          "Cache-Control",
          "no-cache");

  private final String frame;

  Page(String libraries) {
    frame =
        Assets.text("page.html")
            .replace("{{libraries}}", libraries)
            .replace("{{page}}", name().toLowerCase(Locale.ROOT))
            .replace("{{assets}}", "{{root}}" + Assets.FOLDER);
  }

  void send(Visit visit, JsonValue data) throws IOException {
    // In JSON a "<" can only be inside a string. Escaped, it cannot end the script element.
    String inert = new String(data.toBytes(), UTF_8).replace("<", "\\u003c");
    String html =
        frame.replace("{{root}}", visit.root().replace("&", "&amp;")).replace("{{data}}", inert);
    visit.send("text/html; charset=utf-8", HEADERS, html.getBytes(UTF_8));
  }
}
