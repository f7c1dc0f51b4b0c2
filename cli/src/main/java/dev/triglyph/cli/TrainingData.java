package dev.triglyph.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** Made-up orders of a shop, with every common kind of term, for the training run. */
final class TrainingData {
  private static final String SHOP = "http://example.org/shop/";
  private static final String XSD = "^^<http://www.w3.org/2001/XMLSchema#";
  private static final List<String> WORDS =
      List.of(
          "red", "grün", "large", "lamp", "chair", "\\\"deluxe\\\"", "oak", "стол", "set", "of");
  private static final List<String> LANGUAGES = List.of("en", "de", "en-GB", "ru");

  private final Random random = new Random(1);
  private final Writer output;

  private TrainingData(Writer output) {
    this.output = output;
  }

  /** Writes about twelve triples for each order, as N-Quads. */
  static void write(Path file, int orders) throws IOException {
    try (Writer output = Files.newBufferedWriter(file)) {
      TrainingData data = new TrainingData(output);
      for (int number = 0; number < orders; number++) {
        data.order(number, 1 + number / 8);
        if (number % 8 == 0) {
          data.productAndCustomer(number / 8);
        }
      }
    }
  }

  private void order(int number, int products) throws IOException {
    String order = iri("order/" + number);
    String line = "_:line" + number;
    LocalDate day = LocalDate.ofEpochDay(15_000 + random.nextInt(4000));
    write(order, "kind", iri("kind/" + skewed(12)));
    write(order, "customer", iri("customer/" + skewed(products)));
    write(order, "day", typed(day, "date"));
    write(order, "note" + skewed(40), '"' + words(1 + skewed(30)) + '"');
    write(order, "line", line);
    write(line, "product", iri("product/" + skewed(products)));
    write(line, "quantity", typed(1 + skewed(50), "integer"));
    write(line, "price", typed(random.nextInt(500) + "." + (10 + random.nextInt(90)), "decimal"));
    for (int tags = random.nextInt(5); tags > 0; tags--) {
      write(order, "tag", iri("product/" + skewed(products)));
    }
    if (number % 10 == 0) {
      write(order, "review", '"' + words(40 + skewed(100)) + '"');
    }
    if (number % 3 == 0) {
      write(order, "shipped", typed(day + "T12:" + (10 + number % 50) + ":00Z", "dateTime"));
      write(order, "paid", typed(number % 2 == 0, "boolean") + " " + iri("ledger/" + number % 7));
    }
  }

  private void productAndCustomer(int number) throws IOException {
    String product = iri("product/" + number);
    for (String language : LANGUAGES.subList(0, 1 + skewed(LANGUAGES.size()))) {
      write(product, "name", '"' + words(3) + ' ' + number + "\"@" + language);
    }
    write(product, "partOf", iri("product/" + number / 4));
    write(product, "weight", typed(random.nextInt(100) + ".5E0", "double"));
    write(product, "since", typed(1950 + random.nextInt(70), "gYear"));
    String customer = iri("customer/" + number);
    write(customer, "name", "\"Customer " + number + '"');
    for (int i = 0; i < 4; i++) {
      write(customer, "knows", iri("customer/" + Math.max(0, number - 1 - random.nextInt(12))));
    }
  }

  private void write(String subject, String property, String rest) throws IOException {
    output.write(subject + " " + iri(property) + " " + rest + " .\n");
  }

  private int skewed(int bound) {
    return random.nextInt(1 + random.nextInt(bound));
  }

  private String words(int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(i == 0 ? "" : " ").append(WORDS.get(random.nextInt(WORDS.size())));
    }
    return text.toString();
  }

  private static String iri(String name) {
    return "<" + SHOP + name + ">";
  }

  private static String typed(Object value, String datatype) {
    return "\"" + value + "\"" + XSD + datatype + ">";
  }
}
