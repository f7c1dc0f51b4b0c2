package dev.triglyph.sparql.expr.value;

/** A number. */
public sealed interface Numeric extends Value permits Exact, Floating {
  /** The numeric types, each of which is promoted to those after it. */
  enum Type {
    INTEGER,
    DECIMAL,
    FLOAT,
    DOUBLE;

    public Type widest(Type other) {
      return compareTo(other) >= 0 ? this : other;
    }

    public boolean isExact() {
      return compareTo(DECIMAL) <= 0;
    }
  }

  Type type();

  /** The nearest value of FLOAT or DOUBLE. */
  double promotedTo(Type floating);
}
