package dev.triglyph.sparql.results;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.util.List;

/**
 * SPARQL Query Results JSON. To the generator each row is a value of its own, so that any encoder
 * can write any row.
 */
final class JsonEncoder extends Encoder {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          // The parsers already limit how deeply triple terms nest.
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  private static final SerializableString TYPE = new SerializedString("type");
  private static final SerializableString VALUE = new SerializedString("value");
  private static final SerializableString URI = new SerializedString("uri");
  private static final SerializableString BLANK = new SerializedString("bnode");
  private static final SerializableString LITERAL = new SerializedString("literal");
  private static final SerializableString TRIPLE = new SerializedString("triple");
  private static final SerializableString LANGUAGE = new SerializedString("xml:lang");
  private static final SerializableString DIRECTION = new SerializedString("its:dir");
  private static final SerializableString DATATYPE = new SerializedString("datatype");
  private static final SerializableString SUBJECT = new SerializedString("subject");
  private static final SerializableString PREDICATE = new SerializedString("predicate");
  private static final SerializableString OBJECT = new SerializedString("object");

  private final JsonGenerator json;
  private final SerializableString[] names;
  private final Output label = new Output();

  JsonEncoder(List<String> variables, Output output) throws IOException {
    super(variables, output);
    json = FACTORY.createGenerator(output);
    names = new SerializableString[variables.size()];
    for (int column = 0; column < names.length; column++) {
      names[column] = new SerializedString(variables.get(column));
    }
  }

  @Override
  void answer(boolean answer) throws IOException {
    json.writeRaw("{\"head\":{},\"boolean\":");
    json.writeBoolean(answer);
    json.writeRaw("}\n");
    json.close();
  }

  @Override
  void startDocument() throws IOException {
    json.writeRaw("{\"head\":{\"vars\":");
    json.writeArray(variables.toArray(new String[0]), 0, variables.size());
    json.writeRaw("},\"results\":{\"bindings\":[");
    json.flush();
  }

  @Override
  void endDocument() throws IOException {
    json.writeRaw("\n]}}\n");
    json.close();
  }

  @Override
  void startRow(boolean firstOfDocument) throws IOException {
    if (!firstOfDocument) {
      output.write(',');
    }
    output.write('\n');
    json.writeStartObject();
  }

  @Override
  void endRow() throws IOException {
    json.writeEndObject();
    json.flush();
  }

  @Override
  void binding(int column, byte[] key, int length) throws IOException {
    member(names[column], key, 0, length);
  }

  @Override
  void iri(byte[] key, int from, int to) throws IOException {
    type(URI);
    text(VALUE, key, from, to);
  }

  @Override
  void blank(byte[] key, int from, int to) throws IOException {
    label.clear();
    blankLabel(key, from, to, label);
    type(BLANK);
    text(VALUE, label.bytes(), 0, label.size());
  }

  @Override
  void string(byte[] key, int from, int to) throws IOException {
    type(LITERAL);
    text(VALUE, key, from, to);
  }

  @Override
  void langString(byte[] key, int from, int languageEnd, int tagEnd, int to) throws IOException {
    string(key, tagEnd + 1, to);
    text(LANGUAGE, key, from, languageEnd);
    if (languageEnd < tagEnd) {
      text(DIRECTION, key, languageEnd + 2, tagEnd);
    }
  }

  @Override
  void typed(byte[] key, int from, int tagEnd, int to) throws IOException {
    string(key, tagEnd + 1, to);
    text(DATATYPE, key, from, tagEnd);
  }

  @Override
  void triple(byte[] key, int from, int subjectEnd, int predicateEnd, int to) throws IOException {
    type(TRIPLE);
    json.writeFieldName(VALUE);
    json.writeStartObject();
    member(SUBJECT, key, from, subjectEnd);
    member(PREDICATE, key, subjectEnd + 1, predicateEnd);
    member(OBJECT, key, predicateEnd + 1, to);
    json.writeEndObject();
  }

  private void member(SerializableString name, byte[] key, int from, int to) throws IOException {
    json.writeFieldName(name);
    json.writeStartObject();
    term(key, from, to);
    json.writeEndObject();
  }

  private void type(SerializableString type) throws IOException {
    json.writeFieldName(TYPE);
    json.writeString(type);
  }

  private void text(SerializableString name, byte[] key, int from, int to) throws IOException {
    json.writeFieldName(name);
    json.writeUTF8String(key, from, to - from);
  }
}
