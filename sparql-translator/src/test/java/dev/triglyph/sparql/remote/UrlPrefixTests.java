package dev.triglyph.sparql.remote;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares addresses as text; nothing here opens a connection. */
class UrlPrefixTests {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          http://a.test,         http://a.test/sparql,             true
          http://a.test/,        HTTP://A.test:80,                 true
          http://a.test/data,    http://a.test/data?query=x,       true
          http://a.test/data,    http://a.test/data/a%20b..c,      true
          http://a.test/s?k=1,   http://a.test/s?k=1&more=2,       true
          http://a.test/s?k=1,   http://a.test/s?k=12,             false
          http://a.test,         https://a.test/,                  false
          http://a.test,         http://a.test:8080/,              false
          http://a.test:80,      http://a.test:8080/,              false
          http://a.test,         http://a.test.b.test/,            false
          http://a.test,         http://a.test@b.test/,            false
          http://a.test,         http://b.test#@a.test/,           false
          http://a.test,         file:///data,                     false
          http://a.test,         urn:a.test,                       false
          http://a.test/data,    http://a.test/database,           false
          http://a.test/data,    http://a.test/data/../admin,      false
          http://a.test/data,    http://a.test/data/%2e%2E/admin,  false
          http://a.test/data,    http://a.test/data/..%2fadmin,    false
          http://a.test/data,    http://a.test/data/..%5cadmin,    false
          http://a.test/data,    http://a.test/data/..;/admin,     false
          http://a.test/data,    http://a.test/data/%252e%252e/x,  false
          """)
  void aPrefixCoversItsOwnOriginAndThePathsBelowIt(String prefix, String address, boolean covered) {
    assertEquals(covered, UrlPrefix.parse(prefix).covers(URI.create(address)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a.test", "http://", "file:///", "http://user@a.test/"})
  void aPrefixMustNameAnHttpHost(String prefix) {
    assertThrows(IllegalArgumentException.class, () -> UrlPrefix.parse(prefix));
  }
}
