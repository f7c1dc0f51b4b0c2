package dev.triglyph.http.web;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.triglyph.browse.Constraint;
import dev.triglyph.browse.Facet;
import dev.triglyph.browse.FacetPage;
import dev.triglyph.browse.Matches;
import dev.triglyph.browse.RangeCount;
import dev.triglyph.browse.Selection;
import dev.triglyph.browse.Value;
import dev.triglyph.browse.ValueCount;
import dev.triglyph.tables.term.Term;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** Writes the fields of a faceted search. Each choice comes with the filter that makes it. */
final class FacetJson {
  private final JsonGenerator json;
  private final ValueJson values;

  FacetJson(JsonGenerator json) {
    this.json = json;
    values = new ValueJson(json);
  }

  void selection(Selection selection, Function<Term, Value> labelled) throws IOException {
    json.writeStringField("search", selection.search());
    json.writeArrayFieldStart("filters");
    for (Constraint constraint : selection.constraints()) {
      json.writeStartObject();
      values.property(constraint.property(), labelled.apply(constraint.property()).label());
      switch (constraint) {
        case Constraint.Equals equals -> values.value("value", labelled.apply(equals.value()));
        case Constraint.Range range -> bounds(range);
      }
      json.writeStringField("filter", Filters.text(constraint));
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  void matches(Matches matches) throws IOException {
    json.writeNumberField("total", matches.total());
    values.values("resources", matches.resources());
    values.cursor(matches.resources(), matches.more());
  }

  void refinements(FacetPage page) throws IOException {
    json.writeNumberField("propertyCount", page.propertyCount());
    facets(page.facets());
    if (page.sparql() != null) {
      json.writeStringField("sparql", page.sparql());
    }
  }

  void facets(List<Facet> facets) throws IOException {
    json.writeArrayFieldStart("facets");
    for (Facet facet : facets) {
      facet(facet);
    }
    json.writeEndArray();
  }

  private void facet(Facet facet) throws IOException {
    json.writeStartObject();
    values.property(facet.property(), facet.label());
    json.writeNumberField("count", facet.resources());
    json.writeNumberField("distinct", facet.distinctValues());
    json.writeArrayFieldStart("values");
    for (ValueCount counted : facet.values()) {
      json.writeStartObject();
      values.value("value", counted.value());
      endChoice(counted.count(), new Constraint.Equals(facet.property(), counted.value().term()));
    }
    json.writeEndArray();
    json.writeArrayFieldStart("ranges");
    for (RangeCount counted : facet.ranges()) {
      json.writeStartObject();
      bounds(counted.range());
      endChoice(counted.count(), counted.range());
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void bounds(Constraint.Range range) throws IOException {
    values.term("from", range.from());
    values.term("below", range.below());
  }

  private void endChoice(long count, Constraint constraint) throws IOException {
    json.writeNumberField("count", count);
    json.writeStringField("filter", Filters.text(constraint));
    json.writeEndObject();
  }
}
