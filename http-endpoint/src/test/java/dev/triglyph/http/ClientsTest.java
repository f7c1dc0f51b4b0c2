package dev.triglyph.http;

import static dev.triglyph.http.TestServer.assertAnswer;
import static dev.triglyph.http.TestServer.queryPath;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpServer;
import dev.triglyph.Options;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.query.Dataset;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdfconnection.RDFConnection;
import org.apache.jena.rdfconnection.RDFConnectionRemote;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.eclipse.rdf4j.model.IRI;
import org.eclipse.rdf4j.model.Literal;
import org.eclipse.rdf4j.model.util.Values;
import org.eclipse.rdf4j.query.QueryEvaluationException;
import org.eclipse.rdf4j.query.QueryResults;
import org.eclipse.rdf4j.repository.RepositoryConnection;
import org.eclipse.rdf4j.repository.sparql.SPARQLRepository;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real clients, another Triglyph among them. */
class ClientsTest {
  @TempDir Path folder;
  private TestServer server;

  @BeforeEach
  void start() {
    server = new TestServer(folder.resolve("remote"), TestServer.WRITABLE);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void jenaQueriesUpdatesAndMovesGraphs() {
    Model model = RDFParser.fromString("<ex:s> <ex:p> 'é'@fr, [] .", Lang.TURTLE).toModel();
    try (RDFConnection connection =
        RDFConnectionRemote.service(server.url(""))
            .queryEndpoint("sparql")
            .updateEndpoint("update")
            .gspEndpoint("data")
            .build()) {
      connection.put("ex:g", model);

      connection.update("INSERT DATA { <ex:t> <ex:p> 007 }");
      assertTrue(model.isIsomorphicWith(connection.fetch("ex:g")));
      assertTrue(model.isIsomorphicWith(connection.queryDescribe("DESCRIBE <ex:s>")));
      connection.load(model);
      assertEquals(3, connection.queryConstruct("CONSTRUCT WHERE { ?s ?p ?o }").size());
      List<String> found = new ArrayList<>();
      connection.querySelect(
          "SELECT ?o { <ex:t> ?p ?o }", row -> found.add(row.getLiteral("o").getLexicalForm()));
      assertEquals(List.of("007"), found);
      Dataset all = connection.fetchDataset();
      connection.delete("ex:g");
      assertFalse(connection.queryAsk("ASK { GRAPH ?g { ?s ?p ?o } }"));
      connection.putDataset(all);
      assertEquals(5, server.store.size());
    }
  }

  @Test
  void rdf4jQueriesAndCommits() {
    SPARQLRepository repository =
        new SPARQLRepository(server.url("/sparql"), server.url("/update"));
    IRI iri = Values.iri("ex:s");
    Literal text = Values.literal("line\r\n<é>", "fr");
    try (RepositoryConnection connection = repository.getConnection()) {
      connection.begin();
      connection.add(iri, iri, text);
      connection.commit();
      assertTrue(connection.hasStatement(iri, null, text, false));
      assertEquals(1, connection.size());
      var rows =
          QueryResults.asList(connection.prepareTupleQuery("SELECT * { ?s ?p ?o }").evaluate());
      assertEquals(text, rows.getFirst().getValue("o"));
      var graph = connection.prepareGraphQuery("CONSTRUCT WHERE { ?s ?p ?o }").evaluate();
      assertTrue(QueryResults.asModel(graph).contains(iri, iri, text));
      connection.remove(iri, null, null);
      assertTrue(connection.isEmpty());
      Exception refused =
          assertThrows(
              QueryEvaluationException.class, connection.prepareTupleQuery("SELECT {")::evaluate);
      assertTrue(refused.getMessage().contains("line 1, column 8"), refused::toString);
    } finally {
      repository.shutDown();
    }
  }

  @Test
  void serviceAndLoadReachAllowedPrefixesAlone() throws Exception {
    server.update("INSERT DATA { <ex:a> <ex:name> 'Ada'@en . <ex:b> <ex:name> 'Bob' }");
    String join =
        queryPath(
            "SELECT ?name { ?s a <ex:Poet> SERVICE <%s> { ?s <ex:name> ?name } }"
                .formatted(server.url("/sparql")));
    String load = "LOAD <" + server.url("/data?default") + "> INTO GRAPH <ex:copy>";
    for (boolean allowed : new boolean[] {false, true}) {
      Options options =
          Options.defaults().withAllowedRemotes(allowed ? List.of(server.url("/")) : List.of());
      try (TestServer local =
          new TestServer(folder.resolve("local"), options, TestServer.WRITABLE)) {
        local.update("INSERT DATA { <ex:a> a <ex:Poet> }");
        assertAnswer(
            allowed ? 200 : 403,
            allowed ? "?name\n\"Ada\"@en\n" : "",
            local.get(join, "Accept", "text/tab-separated-values"));
        assertAnswer(allowed ? 204 : 403, "", local.update(load));
        assertEquals(allowed ? 3 : 1, local.store.size());
        assertAnswer(
            allowed ? 502 : 403,
            "",
            local.update("LOAD <" + server.url("/data?graph=ex:no") + ">"));
      }
    }
  }

  @Test
  void loadFollowsNoRedirectOutOfTheAllowedPrefixes() throws Exception {
    server.update("INSERT DATA { <ex:s> <ex:p> 1 }");
    HttpServer redirector =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    redirector.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Location", server.url("/data"));
          exchange.sendResponseHeaders(302, -1);
          exchange.close();
        });
    redirector.start();
    String url = "http://127.0.0.1:" + redirector.getAddress().getPort() + "/";
    Options options = Options.defaults().withAllowedRemotes(List.of(url));
    try (TestServer local = new TestServer(folder.resolve("local"), options, TestServer.WRITABLE)) {
      assertAnswer(403, "", local.update("LOAD <" + url + ">"));
      assertEquals(0, local.store.size());
    } finally {
      redirector.stop(0);
    }
  }
}
