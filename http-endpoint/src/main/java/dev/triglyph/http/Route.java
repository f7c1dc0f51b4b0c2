package dev.triglyph.http;

import java.io.IOException;

/** Answers the requests for one path. To refuse one, it throws an {@link HttpError}. */
@FunctionalInterface
interface Route {
  void answer(Call call) throws IOException;
}
