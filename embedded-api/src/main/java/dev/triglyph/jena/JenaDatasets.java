package dev.triglyph.jena;

import dev.triglyph.Triglyph;
import org.apache.jena.query.Dataset;
import org.apache.jena.query.DatasetFactory;
import org.apache.jena.sparql.engine.QueryEngineRegistry;
import org.apache.jena.sparql.modify.UpdateEngineRegistry;
import org.apache.jena.sys.JenaSystem;

/** Makes the datasets behind {@link Triglyph#dataset()}. */
public final class JenaDatasets {
  // Both engines decline every dataset but ours, so the rest of the JVM is as it was.
  static {
    JenaSystem.init();
    QueryEngineRegistry.addFactory(new QueryEngine());
    UpdateEngineRegistry.addFactory(new UpdateEngines());
  }

  private JenaDatasets() {}

  /** A new dataset over the store, with transactions of its own. */
  public static Dataset over(Triglyph store) {
    return DatasetFactory.wrap(new StoreDatasetGraph(store));
  }
}
