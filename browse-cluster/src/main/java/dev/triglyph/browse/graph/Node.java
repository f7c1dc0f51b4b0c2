package dev.triglyph.browse.graph;

import dev.triglyph.browse.Label;
import dev.triglyph.tables.term.Kind;
import dev.triglyph.tables.term.Term;
import org.jspecify.annotations.Nullable;

/**
 * A term, and its label for the reader.
 *
 * @param id of a blank node or an IRI; for other terms it is only known to lie above those
 */
public record Node(long id, Term term, @Nullable Label label) {
  /** The ids of blank nodes and IRIs, which can be subjects, end here. */
  public static final long LAST_RESOURCE = Kind.IRI.lastId();

  public boolean isBlank() {
    return id < Kind.IRI.firstId();
  }
}
