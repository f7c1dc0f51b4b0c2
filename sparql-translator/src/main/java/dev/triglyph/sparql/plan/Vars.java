package dev.triglyph.sparql.plan;

import dev.triglyph.sparql.algebra.Expr.Variable;
import java.util.BitSet;
import java.util.Collection;

/** An immutable set of variables, by slot. */
final class Vars {
  static final Vars NONE = new Vars(new BitSet());

  private final BitSet slots;

  private Vars(BitSet slots) {
    this.slots = slots;
  }

  /** The slots that are not {@code Slots.ABSENT}. */
  static Vars of(int... slots) {
    return NONE.with(slots);
  }

  static Vars of(Collection<Variable> variables) {
    BitSet slots = new BitSet();
    for (Variable variable : variables) {
      slots.set(variable.slot());
    }
    return new Vars(slots);
  }

  Vars with(int... more) {
    BitSet result = copy();
    for (int slot : more) {
      if (slot >= 0) {
        result.set(slot);
      }
    }
    return new Vars(result);
  }

  Vars or(Vars other) {
    BitSet result = copy();
    result.or(other.slots);
    return new Vars(result);
  }

  Vars and(Vars other) {
    BitSet result = copy();
    result.and(other.slots);
    return new Vars(result);
  }

  Vars minus(Vars other) {
    BitSet result = copy();
    result.andNot(other.slots);
    return new Vars(result);
  }

  boolean contains(int slot) {
    return slot >= 0 && slots.get(slot);
  }

  boolean containsAll(Vars other) {
    return other.minus(this).isEmpty();
  }

  boolean intersects(Vars other) {
    return slots.intersects(other.slots);
  }

  boolean isEmpty() {
    return slots.isEmpty();
  }

  int size() {
    return slots.cardinality();
  }

  /** The slots, ascending. */
  int[] toArray() {
    int[] array = new int[size()];
    for (int i = 0, slot = -1; i < array.length; i++) {
      slot = slots.nextSetBit(slot + 1);
      array[i] = slot;
    }
    return array;
  }

  private BitSet copy() {
    return (BitSet) slots.clone();
  }
}
