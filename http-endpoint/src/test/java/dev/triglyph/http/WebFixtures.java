package dev.triglyph.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The data on which the web interface is tested. */
final class WebFixtures {
  static final String EX = "http://example.org/";
  static final int MEMBERS = 260;

  private WebFixtures() {}

  static Path catalogue() {
    return Path.of(System.getProperty("triglyph.root"), "samples", "catalogue.ttl");
  }

  static Path hostile() throws URISyntaxException {
    return Path.of(WebFixtures.class.getResource("hostile.ttl").toURI());
  }

  /** An update that makes a club with numbered members, an address and a list of rules. */
  static String club() {
    String members =
        IntStream.range(0, MEMBERS)
            .mapToObj(
                i ->
                    ":m%d a :Member; rdfs:label 'Member %d'; :memberOf :club; :number %d; :team :t%d ."
                        .formatted(i, i, i, i % 2))
            .collect(Collectors.joining("\n"));
    return """
    PREFIX : <http://example.org/>
    PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
    INSERT DATA {
      :club rdfs:label 'The Club'@en, 'Der Verein'@de;
        :address [ :street 'High Street'; :town [ :code 1234 ] ];
        :rules ('Be kind' 'Pay up');
        :fee [ <http://www.w3.org/1999/02/22-rdf-syntax-ns#value> 12; :currency 'EUR' ] .
      GRAPH :archive { :t0 rdfs:label 'Evens' }
    """
        + members
        + "}";
  }

  /** A path with parameters, given as names and values in turn. */
  static String path(String route, String... parameters) {
    return IntStream.range(0, parameters.length / 2)
        .mapToObj(i -> parameters[2 * i] + "=" + URLEncoder.encode(parameters[2 * i + 1], UTF_8))
        .collect(Collectors.joining("&", route + "?", ""));
  }
}
