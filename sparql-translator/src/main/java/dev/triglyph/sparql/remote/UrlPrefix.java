package dev.triglyph.sparql.remote;

import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An origin and a path on it. It is compared part by part, since as text "http://example.org" is
 * also the start of "http://example.org.evil.test" and "http://example.org@evil.test".
 *
 * @param query if given, the parameters that an address must start with, on exactly this path
 */
record UrlPrefix(String origin, String path, @Nullable String query) {
  /** A ".." segment, in any spelling that some server would take for one, or a hidden escape. */
  private static final Pattern ESCAPES_PATH =
      Pattern.compile(
          "(^|[/\\\\])\\.\\.($|[/\\\\;?#\\s\\x00])|%(2e|2f|5c)", Pattern.CASE_INSENSITIVE);

  static UrlPrefix parse(String url) {
    URI address = URI.create(url);
    String origin = originOf(address);
    if (origin == null) {
      throw new IllegalArgumentException(
          "A remote prefix must be an http or https URL with a host and no user name: " + url);
    }
    return new UrlPrefix(origin, pathOf(address), address.getRawQuery());
  }

  boolean covers(URI address) {
    if (!origin.equals(originOf(address)) || ESCAPES_PATH.matcher(address.getPath()).find()) {
      return false;
    }
    String other = pathOf(address);
    if (query != null) {
      return other.equals(path) && (address.getRawQuery() + "&").startsWith(query + "&");
    }
    return other.equals(path) || other.startsWith(path.endsWith("/") ? path : path + "/");
  }

  private static @Nullable String originOf(URI address) {
    boolean secure = "https".equalsIgnoreCase(address.getScheme());
    if (!(secure || "http".equalsIgnoreCase(address.getScheme()))
        || address.getHost() == null
        || address.getRawUserInfo() != null) {
      return null;
    }
    int port = address.getPort() >= 0 ? address.getPort() : secure ? 443 : 80;
    return (address.getScheme() + "://" + address.getHost() + ":" + port).toLowerCase(Locale.ROOT);
  }

  private static String pathOf(URI address) {
    return address.getRawPath().isEmpty() ? "/" : address.getRawPath();
  }
}
