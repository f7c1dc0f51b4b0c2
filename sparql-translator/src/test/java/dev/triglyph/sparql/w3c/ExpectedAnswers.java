package dev.triglyph.sparql.w3c;

import dev.triglyph.sparql.Answer;
import dev.triglyph.sparql.Rdf;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.exec.RowSet;
import org.apache.jena.sparql.resultset.RDFInput;
import org.apache.jena.sparql.resultset.ResultsReader;
import org.apache.jena.sparql.resultset.SPARQLResult;
import org.apache.jena.sparql.vocabulary.ResultSetGraphVocab;

/** Reads an answer in any of the forms that the suites use. */
public final class ExpectedAnswers {
  private ExpectedAnswers() {}

  public static Answer read(String url, boolean isGraph) {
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
    SPARQLResult result = ResultsReader.create().build().readAny(url);
    return result.isBoolean()
        ? Answer.of(result.getBooleanResult())
        : Answer.of(RowSet.adapt(result.getResultSet()));
  }
}
