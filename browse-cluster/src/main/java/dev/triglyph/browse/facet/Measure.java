package dev.triglyph.browse.facet;

import dev.triglyph.tables.term.Term;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The value of a literal that ranges can hold. */
public sealed interface Measure {
  /** An integer or a decimal, or a time in seconds since 1970 with no zone taken as UTC. */
  record Exact(Scale scale, BigDecimal value) implements Measure {
    @Override
    public boolean reaches(BigDecimal bound) {
      return value.compareTo(bound) >= 0;
    }
  }

  /** An xsd:double or, if single, an xsd:float. It is not NaN. */
  record Floating(double value, boolean single) implements Measure {
    @Override
    public Scale scale() {
      return Scale.NUMBER;
    }

    @Override
    public boolean reaches(BigDecimal bound) {
      return value >= (single ? bound.floatValue() : bound.doubleValue());
    }
  }

  /** Reads literals. It must agree with SPARQL, whose answers the counts of ranges promise. */
  interface Reader {
    /** Null if the literal is ill-typed or on no scale. */
    @Nullable Measure read(Term.Literal literal);
  }

  Scale scale();

  /** Whether it is at least a bound on its scale, which SPARQL promotes to the value's type. */
  boolean reaches(BigDecimal bound);

  /** The value as a decimal, or null if it is infinite. */
  default @Nullable BigDecimal decimal() {
    return switch (this) {
      case Exact(_, BigDecimal value) -> value;
      case Floating(double value, _) when Double.isInfinite(value) -> null;
      case Floating(double value, boolean single) ->
          new BigDecimal(single ? Float.toString((float) value) : Double.toString(value));
    };
  }
}
