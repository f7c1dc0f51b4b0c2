package dev.triglyph.http;

import static dev.triglyph.http.TestServer.assertAnswer;
import static dev.triglyph.http.TestServer.queryPath;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.net.URI;
import java.nio.file.Path;
import org.apache.jena.rdfconnection.RDFConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clients that were set up for Fuseki keep their URLs. */
class FusekiClientsTest {
  private static final String[] TURTLE = {"Content-Type", "text/turtle"};

  @TempDir Path folder;

  @Test
  void theDatasetsOwnUrlTakesEveryOperation() throws Exception {
    ServerOptions options = TestServer.WRITABLE.withPublicUrl(URI.create("http://localhost/ds"));
    try (TestServer server = new TestServer(folder, options);
        RDFConnection connection = RDFConnection.connect(server.url("/ds"))) {
      connection.update("INSERT DATA { <ex:s> <ex:p> 1 }");
      connection.put("ex:g", connection.fetch());
      assertTrue(connection.queryAsk("ASK { GRAPH <ex:g> { ?s ?p 1 } }"));
      assertAnswer(200, "true", server.get("/ds/query?query=ASK%7B%7D"));
      assertAnswer(405, "", server.send("DELETE", "/ds", null));
      assertEquals(2, server.store.size());
    }
  }

  @Test
  void theRootOfAReadOnlyServerTakesNoWrite() throws Exception {
    try (TestServer server = new TestServer(folder, ServerOptions.defaults())) {
      assertAnswer(403, "read-only", server.send("PUT", "/?default", "<a:s> <a:p> 1 .", TURTLE));
      assertAnswer(
          403,
          "read-only",
          server.send("POST", "/", "CLEAR ALL", "Content-Type", "application/sparql-update"));
    }
  }

  @Test
  void jenasGraphNamesMeanWhatTheyDoInAQuery() throws Exception {
    try (TestServer server = new TestServer(folder, TestServer.WRITABLE)) {
      String triple = "<a:s> <a:p> 1 .";
      assertAnswer(
          204, "", server.send("PUT", "/data?graph=urn:x-arq:DefaultGraph", triple, TURTLE));
      assertAnswer(200, "true", server.get(queryPath("ASK { ?s ?p 1 }")));
      assertAnswer(
          400, "union", server.send("PUT", "/data?graph=urn:x-arq:UnionGraph", triple, TURTLE));
    }
  }

  @Test
  void aCompressedFileThatIsNotDeclaredIsNamedAsSuch() throws Exception {
    try (TestServer server = new TestServer(folder, TestServer.WRITABLE)) {
      byte[] packed = ProtocolTest.gzip("<a:s> <a:p> 1 .");
      assertAnswer(400, "compressed", server.sendBytes("POST", "/data?default", packed, TURTLE));
    }
  }
}
