package dev.triglyph.browse;

import dev.triglyph.tables.term.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything about one term. The links are in the order of their properties' IRIs. */
public record ResourcePage(Term term, @Nullable Label label, List<Links> out, List<Links> in) {}
