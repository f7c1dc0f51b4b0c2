package dev.triglyph.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.triglyph.TriglyphException;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.HeaderMap;
import io.undertow.util.Headers;
import io.undertow.util.HttpString;
import io.undertow.util.Methods;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides who may write, and which other origins' pages may read. */
final class Guard {
  private static final HttpString ALLOW_ORIGIN = new HttpString("Access-Control-Allow-Origin");
  private static final HttpString ALLOW_METHODS = new HttpString("Access-Control-Allow-Methods");
  private static final HttpString ALLOW_HEADERS = new HttpString("Access-Control-Allow-Headers");
  private static final HttpString MAX_AGE = new HttpString("Access-Control-Max-Age");
  private static final String ANY_ORIGIN = "*";

  private final Site site;
  private final boolean writes;
  private final byte @Nullable [] token;
  private final List<String> corsOrigins;

  Guard(ServerOptions options, Site site) {
    if (options.writes && options.token == null && !site.isPrivate()) {
      throw new TriglyphException(
          TriglyphException.Kind.INVALID,
          "Other machines can reach this server, so allowing writes needs a token."
              + " Set TRIGLYPH_TOKEN");
    }
    this.site = site;
    writes = options.writes;
    token = options.token == null ? null : options.token.getBytes(UTF_8);
    corsOrigins =
        options.corsOrigins.stream()
            .map(origin -> origin.equals(ANY_ORIGIN) ? origin : Site.originOf(origin))
            .toList();
  }

  /** Adds the CORS headers that the request's origin is due. */
  void shareAcrossOrigins(HttpServerExchange exchange) {
    if (corsOrigins.isEmpty()) {
      return;
    }
    HeaderMap headers = exchange.getResponseHeaders();
    headers.add(Headers.VARY, "Origin");
    String origin = exchange.getRequestHeaders().getFirst(Headers.ORIGIN);
    if (origin == null || !(corsOrigins.contains(origin) || corsOrigins.contains(ANY_ORIGIN))) {
      return;
    }
    headers.put(ALLOW_ORIGIN, corsOrigins.contains(origin) ? origin : ANY_ORIGIN);
    if (exchange.getRequestMethod().equals(Methods.OPTIONS)) {
      headers.put(ALLOW_METHODS, isTrusted(origin) ? "GET, POST, PUT, DELETE" : "GET, POST");
      headers.put(ALLOW_HEADERS, "Accept, Authorization, Content-Encoding, Content-Type");
      headers.put(MAX_AGE, 600);
    }
  }

  /** Throws unless the request may write. */
  void checkWrite(Call call) {
    String origin = call.header(Headers.ORIGIN);
    if (origin != null && !site.isOwnOrigin(origin, call.exchange) && !isTrusted(origin)) {
      throw new HttpError(403, "A page on another origin may not write");
    }
    if (!writes) {
      throw new HttpError(403, "This server is read-only. Start it with --allow-writes");
    }
    if (token != null
        && !MessageDigest.isEqual(presented(call.header(Headers.AUTHORIZATION)), token)) {
      HeaderMap headers = call.exchange.getResponseHeaders();
      headers.add(Headers.WWW_AUTHENTICATE, "Basic realm=\"Triglyph\"");
      headers.add(Headers.WWW_AUTHENTICATE, "Bearer realm=\"Triglyph\"");
      throw new HttpError(401, "A write needs the token, as a Bearer token or a Basic password");
    }
  }

  /** An origin that was named may write, but only where it must also know the token. */
  private boolean isTrusted(String origin) {
    return token != null && !origin.equals(ANY_ORIGIN) && corsOrigins.contains(origin);
  }

  private static byte[] presented(@Nullable String authorization) {
    String[] parts = authorization == null ? new String[0] : authorization.split(" +", 2);
    String secret = "";
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")) {
      secret = parts[1];
    } else if (parts.length == 2 && parts[0].equalsIgnoreCase("Basic")) {
      try {
        String userAndPassword = new String(Base64.getDecoder().decode(parts[1]), ISO_8859_1);
        secret = userAndPassword.substring(userAndPassword.indexOf(':') + 1);
      } catch (IllegalArgumentException notBase64) {
        secret = "";
      }
    }
    return secret.getBytes(ISO_8859_1);
  }
}
