package dev.triglyph.sparql.expr;

import dev.triglyph.sparql.jena.JenaTerms;
import dev.triglyph.tables.term.Term;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.jena.sparql.util.NodeFactoryExtra;

/** Terms that lie at the edges of each kind, and on both sides of what fits in an id. */
final class Samples {
  static final List<Term> NUMBERS =
      parse(
          """
          0 1 -1 2 3 7 10 -10 400 449 450 007 +7 -0 16777216 16777217 9007199254740993 68719476736
          144115188075855871 144115188075855872 -144115188075855872 -144115188075855873 4294967296
          18446744073709551617 1801439850 1801439851 -1801439851 379625062 3037000500
          0.0 1.0 1.5 1.50 -1.5 2.5 -2.5 0.1 0.5 -0.5 0.0000001 0.00000001 199.99 1000.25 +1.5 -0.0
          1801439850.9481983 1801439850.9481984 -1801439850.9481984 42443.3721 0.0003 0.3333333
          '3'^^xsd:decimal '7'^^xsd:int '-7'^^xsd:long '7'^^xsd:nonNegativeInteger '7'^^xsd:short
          '400'^^xsd:byte 'x'^^xsd:integer '1.0'^^xsd:integer '-1'^^xsd:nonNegativeInteger
          0e0 -0e0 1e0 1.5e0 1.5E0 -2.5e0 1e-1 1e62 1e63 1e-70 1.6777217e7 9.007199254740992e15
          'NaN'^^xsd:double 'INF'^^xsd:double '-INF'^^xsd:double '0.1'^^xsd:double
          '0.1'^^xsd:float '1.5'^^xsd:float '-0.0'^^xsd:float '16777217'^^xsd:float
          '1e40'^^xsd:float 'NaN'^^xsd:float 'INF'^^xsd:float
          """);

  static final List<Term> TIMES =
      parse(
          """
          '2020-02-29'^^xsd:date '2020-02-29Z'^^xsd:date '2020-02-29+00:00'^^xsd:date
          '2020-03-01+14:00'^^xsd:date '2020-02-29-10:00'^^xsd:date '2020-02-29+00:07'^^xsd:date
          '2019-02-29'^^xsd:date '1900-12-31'^^xsd:date '-0044-03-15'^^xsd:date
          '0000-01-01'^^xsd:date '12020-01-01'^^xsd:date '-9999-01-01'^^xsd:date
          '2020-02-29T00:00:00Z'^^xsd:dateTime '2020-02-29T00:00:00'^^xsd:dateTime
          '2020-02-28T19:00:00-05:00'^^xsd:dateTime '2020-02-28T24:00:00Z'^^xsd:dateTime
          '2020-02-29T00:00:00.000Z'^^xsd:dateTime '2020-02-29T00:00:00.0005Z'^^xsd:dateTime
          '2020-02-29T00:00:00.0000001Z'^^xsd:dateTime '1969-12-31T23:59:59.5+05:30'^^xsd:dateTime
          '1800-01-01T10:20:30.123456'^^xsd:dateTime '2020-02-29T00:00:00Z'^^xsd:dateTimeStamp
          '00:00:00'^^xsd:time '24:00:00'^^xsd:time '01:00:00+01:00'^^xsd:time
          '23:59:07.25-08:00'^^xsd:time '2020'^^xsd:gYear '2020-02'^^xsd:gYearMonth
          'P1D'^^xsd:dayTimeDuration 'PT24H'^^xsd:duration 'P1M'^^xsd:yearMonthDuration
          'P30D'^^xsd:duration '-P1Y2M3DT4H'^^xsd:duration
          """);

  static final List<Term> STRINGS =
      parse(
          """
          '' 'a' 'ab' 'abc' 'abd' 'Abc' 'ABC' 'b' 'en' 'EN' 'en-GB' 'fr' '*' '7' '1.5' 'true' '2020'
          'a\\u0000' 'é' 'É' 'straße' 'STRASSE' 'ΟΔΟΣ' 'İ' '\\u212Aelvin' 'kelvin' '\\uFF41'
          '\\U0001D11E' 'a\\nb' 'http://x/a' 'the-great-white-Whale-of-many-words—é'
          ''@en 'a'@en 'abc'@en 'abd'@en 'b'@en 'abc'@en-GB 'abc'@eng 'abc'@fr 'É'@fr
          'abc'@en--ltr 'b'@en--ltr 'abc'@ar--rtl
          """);

  static final List<Term> OTHERS =
      Stream.concat(
              parse(
                  """
                  true false '1'^^xsd:boolean 'yes'^^xsd:boolean <http://x/a> <http://x/ab>
                  <http://x/b> <abc:d> xsd:integer xsd:string xsd:dateTime xsd:short rdf:langString
                  rdf:dirLangString <http://x/t> 'abc'^^<http://x/t> 'b'^^<http://x/t>
                  'abc'^^<http://x/tt> 'abc'^^xsd:anyURI
                  """)
                  .stream(),
              Stream.of(
                  new Term.Blank(0),
                  new Term.Blank(77),
                  new Term.LabelledBlank("a"),
                  new Term.LabelledBlank("b"),
                  triple("1"),
                  triple("1.0"),
                  triple("'abc'")))
          .toList();

  static final List<Term> ALL =
      Stream.of(NUMBERS, TIMES, STRINGS, OTHERS).flatMap(List::stream).toList();

  private Samples() {}

  static List<Term> parse(String terms) {
    return Arrays.stream(terms.strip().split("\\s+")).map(Samples::term).toList();
  }

  static Term term(String text) {
    return JenaTerms.toTerm(NodeFactoryExtra.parseNode(text));
  }

  private static Term triple(String object) {
    return new Term.Triple(new Term.Iri("http://x/a"), new Term.Iri("http://x/b"), term(object));
  }

  static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
