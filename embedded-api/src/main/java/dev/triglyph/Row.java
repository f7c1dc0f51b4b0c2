package dev.triglyph;

import dev.triglyph.TriglyphException.Kind;
import dev.triglyph.tables.term.Term;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One solution of a SELECT. It is immutable, and stays valid after its result is closed. */
public final class Row {
  private final List<String> variables;
  private final @Nullable Term[] terms;

  Row(List<String> variables, @Nullable Term[] terms) {
    this.variables = variables;
    this.terms = terms;
  }

  /** The term in a column, counted from 0, or null if it is unbound. */
  public @Nullable Term get(int column) {
    return terms[column];
  }

  /** The value of a selected variable, named without "?", or null if it is unbound. */
  public @Nullable Term get(String variable) {
    int column = variables.indexOf(variable);
    if (column < 0) {
      throw new TriglyphException(
          Kind.INVALID, "The query selects " + variables + ", but not " + variable);
    }
    return terms[column];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row
        && variables.equals(row.variables)
        && Arrays.equals(terms, row.terms);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(terms);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (int column = 0; column < terms.length; column++) {
      text.add(variables.get(column) + "=" + terms[column]);
    }
    return text.toString();
  }
}
