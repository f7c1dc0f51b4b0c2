package dev.triglyph.sparql.translate;

import dev.triglyph.sparql.SparqlException;
import dev.triglyph.sparql.syntax.Parser;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Parses and translates queries, and remembers short ones by their shape, since programs send the
 * same query about one resource after another. It holds neither plans nor data.
 *
 * <p>A shape is kept only if each lifted IRI became a constant of its translation, and putting a
 * query's IRIs there gives exactly what translating that query gives. That fails if one lay in a
 * string, a comment, a datatype or the like. Where it holds for one query it holds for all of the
 * shape: lifted IRIs have no character that ends a token, and translation never looks into them.
 */
public final class QueryCache {
  private static final int MOST_CHARACTERS = 8192;
  private static final int MOST_SHAPES = 512;

  private final Map<Key, Entry> entries = new ConcurrentHashMap<>();

  public TranslatedQuery translate(String text, @Nullable String base) {
    if (text.length() > MOST_CHARACTERS) {
      return translateAnew(text, base);
    }
    QueryShape shape = QueryShape.of(text);
    Key key = new Key(shape.text(), base);
    Entry entry = entries.get(key);
    if (entry instanceof Translation(TranslatedQuery known)) {
      return shape.fill(known);
    }
    TranslatedQuery query = translateAnew(text, base);
    if (entry == null) {
      if (entries.size() >= MOST_SHAPES) {
        entries.clear();
      }
      entries.put(key, Mark.SEEN_ONCE);
    } else if (entry == Mark.SEEN_ONCE) {
      entries.put(key, learn(shape, base, query));
    }
    return query;
  }

  /** Whether the next query of this shape needs no parsing. */
  boolean knows(String text, @Nullable String base) {
    return entries.get(new Key(QueryShape.of(text).text(), base)) instanceof Translation;
  }

  private static Entry learn(QueryShape shape, @Nullable String base, TranslatedQuery query) {
    try {
      TranslatedQuery general = translateAnew(shape.text(), base);
      return shape.fillsEveryPlaceOf(general) && shape.fill(general).equals(query)
          ? new Translation(general)
          : Mark.UNFIT;
    } catch (SparqlException e) {
      return Mark.UNFIT;
    }
  }

  private static TranslatedQuery translateAnew(String text, @Nullable String base) {
    return Parser.query(text, base, TranslatedQuery::of);
  }

  private record Key(String shape, @Nullable String base) {}

  private sealed interface Entry {}

  private record Translation(TranslatedQuery query) implements Entry {}

  /** Learning costs a second parse, so it waits until a shape has come twice. */
  private enum Mark implements Entry {
    SEEN_ONCE,
    UNFIT
  }
}
