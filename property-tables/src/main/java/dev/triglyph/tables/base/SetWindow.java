package dev.triglyph.tables.base;

import dev.triglyph.tables.column.RowWriter;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the sets of a range of keys, given table after table. Each key points to a node of a tree,
 * whose path from the root is the tables that have had the key so far.
 */
final class SetWindow {
  private static final int ROOT = 0;
  private static final int NONE = -1;

  // A node is these fields. As tables come in order, only its newest child is looked for again.
  private static final int PARENT = 0;
  private static final int TABLE = 1;
  private static final int NEWEST_CHILD = 2;
  private static final int SET = 3;
  private static final int NODE_INTS = 4;

  /** What a map entry weighs beside its members, in ints. */
  private static final int ENTRY_WEIGHT = 32;

  private static final int WEIGHT_PER_BUFFER_ROW = 64;
  private static final int NODES_PER_BUFFER_ROW = 7;

  final RowWriter setOfKey;
  final RowWriter members;
  private final int[] nodeOfKey;
  private final Map<IntBuffer, Integer> knownSets = new HashMap<>();
  private long knownWeight;
  private int setCount;
  private int[] nodes = new int[16 * NODE_INTS];
  private int nodesEnd;
  private long firstKey;
  private int keysEnd;

  SetWindow(WriteContext context) {
    setOfKey = context.newRowWriter();
    members = context.newRowWriter();
    nodeOfKey = new int[context.bufferRows()];
  }

  void start(long newFirstKey) {
    firstKey = newFirstKey;
    Arrays.fill(nodeOfKey, 0, keysEnd, ROOT);
    keysEnd = 0;
    nodesEnd = 0;
    newNode(ROOT, NONE);
  }

  /** Adds ascending keys, which may repeat, of a table that is not before the previous one. */
  void add(int table, long[] keys, int count) {
    for (int i = 0; i < count; i++) {
      int place = (int) (keys[i] - firstKey);
      int node = nodeOfKey[place];
      if (nodes[node + TABLE] != table) {
        int child = nodes[node + NEWEST_CHILD];
        nodeOfKey[place] = nodes[child + TABLE] == table ? child : newNode(node, table);
      }
    }
    keysEnd = Math.max(keysEnd, (int) (keys[count - 1] - firstKey) + 1);
  }

  boolean isFull() {
    return nodesEnd / NODE_INTS > NODES_PER_BUFFER_ROW * nodeOfKey.length;
  }

  void write() throws IOException {
    for (int place = 0; place < keysEnd; place++) {
      int node = nodeOfKey[place];
      if (node != ROOT) {
        if (nodes[node + SET] == NONE) {
          nodes[node + SET] = setOf(tablesOf(node));
        }
        setOfKey.add(firstKey + place, nodes[node + SET], 0);
      }
    }
  }

  private int newNode(int parent, int table) {
    if (nodesEnd == nodes.length) {
      nodes = Arrays.copyOf(nodes, Math.multiplyExact(nodesEnd, 2));
    }
    int node = nodesEnd;
    nodesEnd += NODE_INTS;
    nodes[node + PARENT] = parent;
    nodes[node + TABLE] = table;
    nodes[node + NEWEST_CHILD] = ROOT;
    nodes[node + SET] = NONE;
    nodes[parent + NEWEST_CHILD] = node;
    return node;
  }

  private int[] tablesOf(int leaf) {
    int depth = 0;
    for (int node = leaf; node != ROOT; node = nodes[node + PARENT]) {
      depth++;
    }
    int[] tables = new int[depth];
    for (int node = leaf; node != ROOT; node = nodes[node + PARENT]) {
      tables[--depth] = nodes[node + TABLE];
    }
    return tables;
  }

  private int setOf(int[] tables) throws IOException {
    // Forgetting is harmless: a set that comes again is then stored again.
    if (knownWeight > (long) WEIGHT_PER_BUFFER_ROW * nodeOfKey.length) {
      knownSets.clear();
      knownWeight = 0;
    }
    Integer known = knownSets.putIfAbsent(IntBuffer.wrap(tables), setCount);
    if (known != null) {
      return known;
    }
    knownWeight += ENTRY_WEIGHT + tables.length;
    for (int table : tables) {
      members.add(setCount, table, 0);
    }
    setCount = Math.incrementExact(setCount);
    return setCount - 1;
  }
}
