package dev.triglyph.http;

import dev.triglyph.Format;
import io.undertow.util.Headers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Chooses what the client likes best, by the q-values of its Accept headers. */
final class Negotiation {
  // Each list is in the server's order of preference, which settles ties.
  static final List<Format> ROWS = List.of(Format.JSON, Format.XML, Format.TSV, Format.CSV);
  static final List<Format> QUADS = List.of(Format.N_QUADS, Format.TRIG, Format.JSON_LD);
  static final List<Format> TRIPLES =
      List.of(
          Format.TURTLE,
          Format.N_TRIPLES,
          Format.RDF_XML,
          Format.JSON_LD,
          Format.TRIG,
          Format.N_QUADS);

  /** One entry of a header, and how closely it fits an offer. */
  private record Match(double quality, int closeness) {
    static final Match NONE = new Match(0, 0);

    boolean beats(Match other) {
      return quality > other.quality || (quality == other.quality && closeness > other.closeness);
    }
  }

  private record Range(String name, double quality) {}

  private Negotiation() {}

  static Format choose(Call call, List<Format> offers) {
    return choose(call.header(Headers.ACCEPT), offers);
  }

  static Format choose(@Nullable String accept, List<Format> offers) {
    if (accept == null || accept.isBlank()) {
      return offers.getFirst();
    }
    for (Format offer : offers) {
      if (accept.equals(offer.mediaType())) {
        return offer;
      }
    }
    List<Range> ranges = parse(accept);
    Format best = null;
    Match bestMatch = Match.NONE;
    for (Format offer : offers) {
      Match match = closest(ranges, offer);
      if (match.quality > 0 && match.beats(bestMatch)) {
        best = offer;
        bestMatch = match;
      }
    }
    if (best == null) {
      List<String> types = offers.stream().map(Format::mediaType).toList();
      throw new HttpError(406, "This answer is available as " + String.join(", ", types));
    }
    return best;
  }

  /** The acceptable entries of a header, best first; of equals, the one written first. */
  static List<String> ranked(@Nullable String header) {
    return parse(header == null ? "" : header).stream()
        .filter(range -> range.quality > 0 && !range.name.isEmpty())
        .sorted(Comparator.comparingDouble(Range::quality).reversed())
        .map(Range::name)
        .toList();
  }

  static boolean acceptsGzip(@Nullable String acceptEncoding) {
    double quality = 0;
    for (Range range : parse(acceptEncoding == null ? "" : acceptEncoding)) {
      if (range.name.equals("gzip")) {
        return range.quality > 0;
      } else if (range.name.equals("*")) {
        quality = range.quality;
      }
    }
    return quality > 0;
  }

  /** The most specific range decides, whatever the q-values of wider ones. */
  private static Match closest(List<Range> ranges, Format offer) {
    Match closest = Match.NONE;
    for (Range range : ranges) {
      Match match = new Match(range.quality, closeness(range.name, offer));
      if (match.closeness > closest.closeness
          || (match.closeness > 0
              && match.closeness == closest.closeness
              && match.beats(closest))) {
        closest = match;
      }
    }
    return closest;
  }

  private static int closeness(String range, Format offer) {
    String type = offer.mediaType();
    if (range.equals(type)) {
      return 4;
    } else if (otherNames(offer).contains(range)) {
      return 3;
    } else if (range.endsWith("/*") && type.regionMatches(0, range, 0, range.length() - 1)) {
      return 2;
    }
    return range.equals("*/*") || range.equals("*") ? 1 : 0;
  }

  private static List<String> otherNames(Format format) {
    return switch (format) {
      case JSON, JSON_LD -> List.of("application/json");
      case XML, RDF_XML -> List.of("application/xml", "text/xml");
      case TURTLE -> List.of("application/x-turtle", "application/turtle", "text/n3");
      case N_TRIPLES -> List.of("text/plain");
      case N_QUADS -> List.of("text/x-nquads");
      case TRIG -> List.of("application/x-trig");
      case CSV, TSV -> List.of();
    };
  }

  private static List<Range> parse(String header) {
    List<Range> ranges = new ArrayList<>();
    for (String entry : header.toLowerCase(Locale.ROOT).split(",", -1)) {
      String[] parts = entry.split(";", -1);
      double quality = 1;
      for (int i = 1; i < parts.length; i++) {
        String parameter = parts[i].strip();
        if (parameter.startsWith("q=")) {
          quality = quality(parameter.substring(2));
        }
      }
      ranges.add(new Range(parts[0].strip(), quality));
    }
    return ranges;
  }

  private static double quality(String text) {
    try {
      return Math.min(1, Double.parseDouble(text));
    } catch (NumberFormatException malformed) {
      return 0;
    }
  }
}
