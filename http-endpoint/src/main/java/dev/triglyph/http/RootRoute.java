package dev.triglyph.http;

import java.io.IOException;

/** The root. Fuseki's clients send every operation there, and must not get a page in return. */
record RootRoute(Route overview, Route sparql, Route graphStore) implements Route {
  @Override
  public void answer(Call call) throws IOException {
    Parameters parameters = call.parameters();
    if (parameters.has("query") || parameters.has("update")) {
      sparql.answer(call);
    } else if (parameters.has("graph") || parameters.has("default")) {
      graphStore.answer(call);
    } else if (call.method().equals("POST") && SparqlRoute.takesBodyOf(call)) {
      sparql.answer(call);
    } else {
      overview.answer(call);
    }
  }
}
