package dev.triglyph.http.web;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Writes one JSON value. A view is bounded in size, so it is made whole before it is sent. */
@FunctionalInterface
interface JsonValue {
  JsonFactory FACTORY = new JsonFactory();

  void writeTo(JsonGenerator json) throws IOException;

  default byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      writeTo(json);
      json.writeRaw('\n');
    }
    return bytes.toByteArray();
  }
}
