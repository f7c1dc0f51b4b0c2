package dev.triglyph.jena;

import java.util.Map;
import org.apache.jena.riot.system.PrefixLib;
import org.apache.jena.riot.system.PrefixMapBase;
import org.jspecify.annotations.Nullable;

/** The store's prefixes, which change with its transactions. All graphs share them. */
final class StoredPrefixes extends PrefixMapBase {
  private final ThreadTransactions transactions;

  StoredPrefixes(ThreadTransactions transactions) {
    this.transactions = transactions;
  }

  @Override
  public Map<String, String> getMapping() {
    return transactions.view().prefixes();
  }

  @Override
  public @Nullable String get(String prefix) {
    return getMapping().get(PrefixLib.canonicalPrefix(prefix));
  }

  @Override
  public boolean containsPrefix(String prefix) {
    return get(prefix) != null;
  }

  @Override
  public void add(String prefix, String namespace) {
    transactions.write(writer -> writer.setPrefix(PrefixLib.canonicalPrefix(prefix), namespace));
  }

  @Override
  public void delete(String prefix) {
    transactions.write(writer -> writer.setPrefix(PrefixLib.canonicalPrefix(prefix), null));
  }

  @Override
  public void clear() {
    transactions.write(_ -> getMappingCopy().keySet().forEach(this::delete));
  }

  @Override
  public boolean isEmpty() {
    return getMapping().isEmpty();
  }

  @Override
  public int size() {
    return getMapping().size();
  }
}
