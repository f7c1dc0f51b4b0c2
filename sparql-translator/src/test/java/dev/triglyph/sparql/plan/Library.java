package dev.triglyph.sparql.plan;

import dev.triglyph.sparql.TestStore;

/** Books with authors, titles and years: enough of them for the planner's choices to matter. */
final class Library {
  static final int BOOKS = 3000;
  static final int AUTHORS = 1000;

  private Library() {}

  static TestStore open() {
    StringBuilder trig = new StringBuilder();
    for (int i = 0; i < BOOKS; i++) {
      trig.append(
          ":b%d :author :a%d ; :title 't%d' ; :year %d ; :next :b%d ; :cites :b%d, :b%d, :b%d .\n"
              .formatted(
                  i,
                  i % AUTHORS,
                  i,
                  i % 500,
                  i + 1,
                  (i + 1) % BOOKS,
                  (i + 2) % BOOKS,
                  i * 7 % BOOKS));
    }
    for (int i = 0; i < AUTHORS; i++) {
      trig.append(
          ":a%d :name 'T%d' . :g%d { :a%d :knows :x . :x :knows :y }\n".formatted(i, i, i, i));
    }
    return TestStore.of(trig.toString());
  }
}
