package dev.triglyph.samples;

import dev.triglyph.ReadTransaction;
import dev.triglyph.StoreView;
import dev.triglyph.Triglyph;
import dev.triglyph.WriteTransaction;
import dev.triglyph.tables.term.Quad;
import dev.triglyph.tables.term.Term;
import java.nio.file.Path;

/** Lends a book to only one of two readers. Arguments: a store's folder and the catalogue. */
public final class LendBook {
  private static final Term.Iri BOOK = new Term.Iri("https://example.org/library/book/emma");
  private static final Term.Iri LENT_TO = new Term.Iri("https://example.org/library/terms/lentTo");

  private LendBook() {}

  public static void main(String[] arguments) {
    try (Triglyph store = Triglyph.open(Path.of(arguments[0]))) {
      if (store.size() == 0) {
        store.load(Path.of(arguments[1]));
      }
      try (ReadTransaction earlier = store.read()) {
        System.out.println("Lent to card 1: " + lend(store, "card 1"));
        System.out.println("Lent to card 2: " + lend(store, "card 2"));
        System.out.println("On loan in the earlier snapshot: " + isOnLoan(earlier));
      }
      store.update("DELETE WHERE { ?book ?lentTo ?card }").bind("lentTo", LENT_TO).execute();
      System.out.println("On loan after its return: " + isOnLoan(store));
    }
  }

  /** No other writer can come between the test and the commit. Closing without a commit aborts. */
  private static boolean lend(Triglyph store, String card) {
    try (WriteTransaction transaction = store.begin()) {
      if (isOnLoan(transaction)) {
        return false;
      }
      transaction.add(new Quad(BOOK, LENT_TO, Term.Literal.string(card), null));
      transaction.commit();
      return true;
    }
  }

  private static boolean isOnLoan(StoreView view) {
    return view.query("ASK { ?book ?lentTo ?card }")
        .bind("book", BOOK)
        .bind("lentTo", LENT_TO)
        .ask();
  }
}
