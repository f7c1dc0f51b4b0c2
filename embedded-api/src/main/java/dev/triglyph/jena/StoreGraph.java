package dev.triglyph.jena;

import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.GraphView;

/** One graph of the dataset, or the union of its named graphs. */
final class StoreGraph extends GraphView {
  final StoreDatasetGraph dataset;
  final Node name;

  StoreGraph(StoreDatasetGraph dataset, Node name) {
    super(dataset, name);
    this.dataset = dataset;
    this.name = name;
  }

  @Override
  public long sizeLong() {
    return isUnionGraph()
        ? super.graphBaseSize()
        : dataset.transactions.view().size(dataset.graphTerm(name));
  }

  @Override
  protected int graphBaseSize() {
    return (int) Math.min(sizeLong(), Integer.MAX_VALUE);
  }

  @Override
  public boolean isEmpty() {
    return !contains(Triple.ANY);
  }

  /** The inherited method would take the default graph's missing name for a wildcard. */
  @Override
  public void remove(Node subject, Node predicate, Node object) {
    if (getEventManager().listening()) {
      super.remove(subject, predicate, object);
    } else {
      dataset.deleteAny(name, subject, predicate, object);
    }
  }
}
