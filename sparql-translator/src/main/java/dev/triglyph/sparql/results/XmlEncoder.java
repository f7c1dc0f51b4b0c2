package dev.triglyph.sparql.results;

import static dev.triglyph.sparql.results.Output.utf8;

import java.io.IOException;
import java.util.List;

/** SPARQL Query Results XML, in XML 1.0. */
final class XmlEncoder extends Encoder {
  /** UTF-8 starts U+FFFE and U+FFFF, which XML forbids, with the byte EF. */
  private static final ByteSet SPECIAL = ByteSet.controlsAnd("<>&\"\357");

  private static final byte[] START =
      utf8(
          """
          <?xml version="1.0" encoding="UTF-8"?>
          <sparql xmlns="http://www.w3.org/2005/sparql-results#">
          """);
  private static final byte[] DIRECTION =
      utf8("\" xmlns:its=\"http://www.w3.org/2005/11/its\" its:version=\"2.0\" its:dir=\"");
  private static final byte[] LANGUAGE = utf8("<literal xml:lang=\"");
  private static final byte[] DATATYPE = utf8("<literal datatype=\"");
  private static final byte[] ATTRIBUTE_END = utf8("\">");
  private static final byte[] BINDING_END = utf8("</binding>");
  private static final byte[] AMPERSAND = utf8("&amp;");
  private static final byte[] LESS = utf8("&lt;");
  private static final byte[] GREATER = utf8("&gt;");
  private static final byte[] QUOTE = utf8("&quot;");
  private static final byte[] REFERENCE_START = utf8("&#x");

  private record Element(byte[] start, byte[] end) {
    Element(String name) {
      this(utf8("<" + name + ">"), utf8("</" + name + ">"));
    }
  }

  private static final Element RESULT = new Element("result");
  private static final Element URI = new Element("uri");
  private static final Element BLANK = new Element("bnode");
  private static final Element LITERAL = new Element("literal");
  private static final Element TRIPLE = new Element("triple");
  private static final Element SUBJECT = new Element("subject");
  private static final Element PREDICATE = new Element("predicate");
  private static final Element OBJECT = new Element("object");

  /** SPARQL allows no character in a variable's name that XML would have to escape. */
  private final byte[][] bindingStarts;

  XmlEncoder(List<String> variables, Output output) {
    super(variables, output);
    bindingStarts = new byte[variables.size()][];
    for (int column = 0; column < bindingStarts.length; column++) {
      bindingStarts[column] = utf8("<binding name=\"" + variables.get(column) + "\">");
    }
  }

  @Override
  void answer(boolean answer) {
    output.write(START);
    output.write(utf8("<head/>\n<boolean>" + answer + "</boolean>\n</sparql>\n"));
  }

  @Override
  void startDocument() {
    output.write(START);
    output.write(utf8("<head>"));
    for (String variable : variables) {
      output.write(utf8("<variable name=\"" + variable + "\"/>"));
    }
    output.write(utf8("</head>\n<results>\n"));
  }

  @Override
  void endDocument() {
    output.write(utf8("</results>\n</sparql>\n"));
  }

  @Override
  void startRow(boolean firstOfDocument) {
    output.write(RESULT.start);
  }

  @Override
  void endRow() {
    output.write(RESULT.end);
    output.write('\n');
  }

  @Override
  void binding(int column, byte[] key, int length) throws IOException {
    output.write(bindingStarts[column]);
    term(key, 0, length);
    output.write(BINDING_END);
  }

  @Override
  void iri(byte[] key, int from, int to) throws IOException {
    output.write(URI.start);
    escaped(key, from, to, false);
    output.write(URI.end);
  }

  @Override
  void blank(byte[] key, int from, int to) {
    output.write(BLANK.start);
    blankLabel(key, from, to, output);
    output.write(BLANK.end);
  }

  @Override
  void string(byte[] key, int from, int to) throws IOException {
    output.write(LITERAL.start);
    literalText(key, from, to);
  }

  @Override
  void langString(byte[] key, int from, int languageEnd, int tagEnd, int to) throws IOException {
    output.write(LANGUAGE);
    escaped(key, from, languageEnd, true);
    if (languageEnd < tagEnd) {
      output.write(DIRECTION);
      escaped(key, languageEnd + 2, tagEnd, true);
    }
    output.write(ATTRIBUTE_END);
    literalText(key, tagEnd + 1, to);
  }

  @Override
  void typed(byte[] key, int from, int tagEnd, int to) throws IOException {
    output.write(DATATYPE);
    escaped(key, from, tagEnd, true);
    output.write(ATTRIBUTE_END);
    literalText(key, tagEnd + 1, to);
  }

  @Override
  void triple(byte[] key, int from, int subjectEnd, int predicateEnd, int to) throws IOException {
    output.write(TRIPLE.start);
    part(SUBJECT, key, from, subjectEnd);
    part(PREDICATE, key, subjectEnd + 1, predicateEnd);
    part(OBJECT, key, predicateEnd + 1, to);
    output.write(TRIPLE.end);
  }

  private void part(Element element, byte[] key, int from, int to) throws IOException {
    output.write(element.start);
    term(key, from, to);
    output.write(element.end);
  }

  private void literalText(byte[] key, int from, int to) throws IOException {
    escaped(key, from, to, false);
    output.write(LITERAL.end);
  }

  private void escaped(byte[] key, int from, int to, boolean inAttribute) throws IOException {
    for (int at = from; at < to; ) {
      int special = SPECIAL.find(key, at, to);
      output.copy(key, at, special);
      if (special < to) {
        escape(key, special, inAttribute);
      }
      at = special + 1;
    }
  }

  /** A parser would turn a raw CR into LF, and any raw white space in an attribute into a space. */
  private void escape(byte[] key, int at, boolean inAttribute) throws IOException {
    byte value = key[at];
    switch (value) {
      case '&' -> output.write(AMPERSAND);
      case '<' -> output.write(LESS);
      case '>' -> output.write(GREATER);
      case '"' -> output.write(QUOTE);
      case '\t', '\n', '\r' -> {
        if (inAttribute || value == '\r') {
          output.write(REFERENCE_START);
          output.hex(value);
          output.write(';');
        } else {
          output.write(value);
        }
      }
      case (byte) 0xEF -> {
        if (key[at + 1] == (byte) 0xBF && (key[at + 2] & 0xFE) == 0xBE) {
          throw forbidden(0xFFFE | (key[at + 2] & 1));
        }
        output.write(value);
      }
      default -> throw forbidden(value);
    }
  }

  private static UnwritableResultException forbidden(int character) {
    return new UnwritableResultException(
        "A term holds the character U+%04X, which XML cannot carry. Ask for JSON, TSV or CSV"
            .formatted(character));
  }
}
