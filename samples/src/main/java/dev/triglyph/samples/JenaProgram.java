package dev.triglyph.samples;

import dev.triglyph.Triglyph;
import java.nio.file.Path;
import org.apache.jena.query.Dataset;
import org.apache.jena.query.QueryExecution;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.riot.RDFDataMgr;
import org.apache.jena.system.Txn;

/** Uses only Jena's API once the store is open. Arguments: a store's folder and the catalogue. */
public final class JenaProgram {
  private static final String SCHEMA = "https://schema.org/";

  private JenaProgram() {}

  public static void main(String[] arguments) {
    try (Triglyph store = Triglyph.open(Path.of(arguments[0]))) {
      // In place of TDB2Factory.connectDataset(folder).
      Dataset dataset = store.dataset();
      Txn.executeWrite(
          dataset,
          () -> {
            if (dataset.isEmpty()) {
              RDFDataMgr.read(dataset, arguments[1]);
            }
          });
      Txn.executeRead(dataset, () -> report(dataset));
    }
  }

  private static void report(Dataset dataset) {
    Model model = dataset.getDefaultModel();
    Resource book = model.getResource(model.expandPrefix("book:frankenstein"));
    Resource author = book.getPropertyResourceValue(model.createProperty(SCHEMA, "author"));
    String name = author.getProperty(model.createProperty(SCHEMA, "name"), "en").getString();
    System.out.println("Frankenstein is by " + name);

    String count = "SELECT (COUNT(*) AS ?books) { ?book a <https://schema.org/Book> }";
    try (QueryExecution execution = QueryExecution.dataset(dataset).query(count).build()) {
      System.out.println(execution.execSelect().next().getLiteral("books").getInt() + " books");
    }
  }
}
