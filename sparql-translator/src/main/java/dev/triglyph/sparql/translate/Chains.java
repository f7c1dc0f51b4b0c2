package dev.triglyph.sparql.translate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** Flattens the one-sided trees that Jena makes of long unions, joins and operator chains. */
final class Chains {
  private Chains() {}

  /**
   * The operands from left to right, found without recursion.
   *
   * @param parts gives the parts of a link in the chain, and nothing for an operand
   */
  static <T> List<T> operands(T chain, Function<T, List<T>> parts) {
    List<T> operands = new ArrayList<>();
    Deque<T> pending = new ArrayDeque<>();
    pending.push(chain);
    while (!pending.isEmpty()) {
      T next = pending.pop();
      List<T> inner = parts.apply(next);
      if (inner.isEmpty()) {
        operands.add(next);
      }
      inner.reversed().forEach(pending::push);
    }
    return operands;
  }
}
