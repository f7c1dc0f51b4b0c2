package dev.triglyph.store.layered;

import dev.triglyph.store.changes.Index;
import dev.triglyph.store.changes.Layer;
import dev.triglyph.store.changes.Run;
import dev.triglyph.store.changes.RunCursor;
import dev.triglyph.tables.Order;
import dev.triglyph.tables.PropertySets;
import dev.triglyph.tables.PropertyTable;
import dev.triglyph.tables.Tables;
import java.util.List;

/** The base's property sets, extended by the inserts of the layers. */
record LayeredPropertySets(Tables base, List<Layer> layers, Tables whole, Order order)
    implements PropertySets {
  @Override
  public long[] propertiesOf(long key) {
    return added(new long[] {key}, 0, 1).unitedWith(base.propertySets(order).propertiesOf(key));
  }

  @Override
  public long[] propertiesOfAny(long[] keys, int from, int to) {
    return added(keys, from, to)
        .unitedWith(base.propertySets(order).propertiesOfAny(keys, from, to));
  }

  @Override
  public double keysWithAll(long[] properties) {
    long fewestKeys = Long.MAX_VALUE;
    long leastGrowth = properties.length == 0 ? 0 : Long.MAX_VALUE;
    boolean allInBase = true;
    for (long property : properties) {
      PropertyTable now = whole.table(property);
      PropertyTable before = base.table(property);
      long keys = now == null ? 0 : now.distinctKeys(order);
      fewestKeys = Math.min(fewestKeys, keys);
      leastGrowth =
          Math.min(leastGrowth, before == null ? keys : keys - before.distinctKeys(order));
      allInBase &= before != null;
    }
    if (!allInBase) {
      return (double) fewestKeys;
    }
    // Keys that came later are taken to have all of the properties, as far as the counts allow.
    double inBase = base.propertySets(order).keysWithAll(properties);
    return Math.min((double) fewestKeys, inBase + (double) Math.max(0, leastGrowth));
  }

  private IdList added(long[] keys, int from, int to) {
    IdList properties = new IdList();
    for (Layer layer : layers) {
      Run run = layer.run(Index.propertySets(order));
      if (run.size() == 0) {
        continue;
      }
      RunCursor pairs = run.cursor();
      for (int i = from; i < to; i++) {
        if (i == from || pairs.column(0) < keys[i]) {
          pairs.seek(keys[i], 0, 0, 0);
        }
        for (; pairs.hasRow() && pairs.column(0) == keys[i]; pairs.next()) {
          properties.add(pairs.column(1));
        }
      }
    }
    return properties;
  }
}
