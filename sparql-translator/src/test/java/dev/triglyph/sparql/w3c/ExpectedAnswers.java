package dev.triglyph.sparql.w3c;

import dev.triglyph.sparql.Answer;
import dev.triglyph.sparql.Rdf;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.exec.RowSet;
import org.apache.jena.sparql.resultset.RDFInput;
import org.apache.jena.sparql.resultset.ResultsReader;
import org.apache.jena.sparql.resultset.SPARQLResult;
import org.apache.jena.sparql.vocabulary.ResultSetGraphVocab;

/** Reads an answer in any of the forms that the suites use. */
public final class ExpectedAnswers {
  private ExpectedAnswers() {}

  public static Answer read(String url, boolean isGraph) throws IOException {
    if (isGraph) {
      return Answer.of(Rdf.read(url, null));
    }
    if (url.endsWith(".ttl") || url.endsWith(".rdf")) {
      Model model = RDFParser.source(url).checking(false).toModel();
      var verdicts = model.listObjectsOfProperty(ResultSetGraphVocab.p_boolean).toList();
      return verdicts.isEmpty()
          ? Answer.of(RowSet.adapt(RDFInput.fromRDF(model)))
          : Answer.of(verdicts.getFirst().asLiteral().getBoolean());
    }
    var bytes = new ByteArrayInputStream(Files.readAllBytes(Path.of(URI.create(url))));
    SPARQLResult result =
        ResultsReader.create().lang(RDFLanguages.filenameToLang(url)).build().readAny(bytes);
    return result.isBoolean()
        ? Answer.of(result.getBooleanResult())
        : Answer.of(RowSet.adapt(result.getResultSet()));
  }
}
