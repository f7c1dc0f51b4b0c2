package dev.triglyph.browse.graph;

import dev.triglyph.tables.Order;
import java.util.List;

/** Terms and their links, for one reader on one thread. */
public interface LinkSource {
  Node node(long id);

  /** The links that have the id as their key in the given order, by property in any order. */
  List<Group> groups(long id, Order order);
}
