package dev.triglyph.browse;

import dev.triglyph.tables.term.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resource's links by one property in one direction.
 *
 * @param label the property's
 * @param values all of up to 100, or else the first 50; the last one's term is the cursor for more
 */
public record Links(Term.Iri property, @Nullable Label label, long total, List<Value> values) {}
