package dev.triglyph.http.web;

import dev.triglyph.Browse;
import dev.triglyph.browse.Facet;
import dev.triglyph.browse.FacetPage;
import dev.triglyph.browse.Links;
import dev.triglyph.browse.Matches;
import dev.triglyph.browse.Rdf;
import dev.triglyph.browse.Selection;
import dev.triglyph.browse.Value;
import dev.triglyph.tables.term.Term;
import java.io.IOException;
import java.util.List;

/** A request to /facets, and its answer. */
final class FacetView {
  private static final int PAGE_SIZE = 50;
  private static final int FACET_VALUES = 100;
  private static final int SUMMARY_PROPERTIES = 20;
  private static final int SUMMARY_VALUES = 3;

  private final Visit visit;
  private final Browse browse;
  private final Selection selection;

  FacetView(Visit visit, Browse browse) {
    this.visit = visit;
    this.browse = browse;
    try {
      selection = selection(visit);
    } catch (IllegalArgumentException refused) {
      throw Arguments.invalid(String.valueOf(refused.getMessage()));
    }
  }

  JsonValue forPage() {
    return whole(true);
  }

  JsonValue asAsked() {
    Term.Iri property = Arguments.property(visit);
    if (property != null) {
      Facet facet = browse.facet(selection, property, Arguments.limit(visit, FACET_VALUES));
      return object(facets -> facets.facets(List.of(facet)));
    }
    boolean summaries = Arguments.flag(visit, "summaries", false);
    if (Arguments.flag(visit, "facets", true)) {
      return whole(summaries);
    }
    Term after = Arguments.term(visit, "after");
    Matches matches = browse.matches(selection, after, Arguments.limit(visit, PAGE_SIZE));
    return object(facets -> facets.matches(summaries ? summarised(matches) : matches));
  }

  private static Selection selection(Visit visit) {
    Selection selection = Selection.ALL.withSearch(Arguments.text(visit, "search"));
    for (String type : visit.parameters("type")) {
      if (!type.isEmpty()) {
        selection = selection.withType(TermParser.whole("type", type));
      }
    }
    for (String filter : visit.parameters("filter")) {
      if (!filter.isEmpty()) {
        selection = selection.with(Filters.parse(filter));
      }
    }
    return selection;
  }

  private JsonValue whole(boolean summaries) {
    Term after = Arguments.term(visit, "after");
    FacetPage page = browse.facets(selection, after, Arguments.limit(visit, PAGE_SIZE));
    return object(
        facets -> {
          facets.selection(selection, this::labelled);
          facets.matches(summaries ? summarised(page.matches()) : page.matches());
          facets.refinements(page);
        });
  }

  private Value labelled(Term term) {
    return browse.labelled(List.of(term)).getFirst();
  }

  private Matches summarised(Matches matches) {
    List<Value> resources = matches.resources().stream().map(this::summarised).toList();
    return new Matches(matches.total(), resources, matches.more());
  }

  private Value summarised(Value match) {
    visit.checkDeadline();
    List<Links> contents =
        browse.resource(match.term()).out().stream()
            .limit(SUMMARY_PROPERTIES)
            .map(FacetView::shortened)
            .toList();
    return new Value(match.term(), match.label(), contents, List.of(), false);
  }

  private static Links shortened(Links list) {
    List<Value> first =
        list.values().stream().limit(SUMMARY_VALUES).map(FacetView::closed).toList();
    return new Links(list.property(), list.label(), list.total(), first);
  }

  /** A blank node keeps only what names it, or each match could bring a whole page along. */
  private static Value closed(Value value) {
    List<Links> kept = value.contents().stream().filter(FacetView::isName).toList();
    boolean cut = value.cut() || kept.size() < value.contents().size() || !value.items().isEmpty();
    return new Value(value.term(), value.label(), kept, List.of(), cut);
  }

  private static boolean isName(Links list) {
    return list.property().equals(Rdf.VALUE)
        && list.total() <= SUMMARY_VALUES
        && list.values().stream()
            .allMatch(value -> value.contents().isEmpty() && value.items().isEmpty());
  }

  private interface Fields {
    void writeTo(FacetJson facets) throws IOException;
  }

  private static JsonValue object(Fields fields) {
    return json -> {
      json.writeStartObject();
      fields.writeTo(new FacetJson(json));
      json.writeEndObject();
    };
  }
}
