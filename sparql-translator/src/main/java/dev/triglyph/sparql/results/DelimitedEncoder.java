package dev.triglyph.sparql.results;

import java.io.IOException;
import java.util.List;

/** What CSV and TSV share: a line of names, then a line of fields for each row. */
abstract class DelimitedEncoder extends Encoder {
  private static final byte[] TRIPLE_START = Output.utf8("<<( ");
  private static final byte[] TRIPLE_END = Output.utf8(" )>>");

  private final char delimiter;
  private final String namePrefix;

  DelimitedEncoder(List<String> variables, Output output, char delimiter, String namePrefix) {
    super(variables, output);
    this.delimiter = delimiter;
    this.namePrefix = namePrefix;
  }

  /** The specification has no form for ASK. This one is Jena's. */
  @Override
  final void answer(boolean answer) throws IOException {
    output.write(Output.utf8(namePrefix.concat("_askResult")));
    endRow();
    output.write(Output.utf8(Boolean.toString(answer)));
    endRow();
  }

  @Override
  final void startDocument() throws IOException {
    for (int column = 0; column < variables.size(); column++) {
      startField(column);
      output.write(Output.utf8(namePrefix.concat(variables.get(column))));
    }
    endRow();
  }

  @Override
  final void unbound(int column) {
    startField(column);
  }

  final void startField(int column) {
    if (column > 0) {
      output.write(delimiter);
    }
  }

  @Override
  final void blank(byte[] key, int from, int to) {
    output.write('_');
    output.write(':');
    blankLabel(key, from, to, output);
  }

  @Override
  final void triple(byte[] key, int from, int subjectEnd, int predicateEnd, int to)
      throws IOException {
    output.write(TRIPLE_START);
    term(key, from, subjectEnd);
    output.write(' ');
    term(key, subjectEnd + 1, predicateEnd);
    output.write(' ');
    term(key, predicateEnd + 1, to);
    output.write(TRIPLE_END);
  }
}
