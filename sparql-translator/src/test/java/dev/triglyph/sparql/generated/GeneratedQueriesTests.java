package dev.triglyph.sparql.generated;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.triglyph.sparql.TestStore;
import dev.triglyph.sparql.TestStore.Layout;
import dev.triglyph.sparql.plan.JoinChoice;
import dev.triglyph.tables.term.Quad;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/**
 * Compares the engine with the reference, on each query under each join algorithm. The properties
 * triglyph.queries and triglyph.seed choose the run, and triglyph.faults how many to report.
 */
class GeneratedQueriesTests {
  private static final int QUERIES = Integer.getInteger("triglyph.queries", 1000);
  private static final long FIRST_SEED = Long.getLong("triglyph.seed", 1);
  private static final int MOST_FAULTS = Integer.getInteger("triglyph.faults", 1);
  private static final int QUERIES_PER_DATASET = 50;

  private final List<String> faults = new ArrayList<>();
  private int compared;
  private int withRows;

  @Test
  void theEngineAgreesWithTheReference() {
    for (long seed = FIRST_SEED; compared < QUERIES && faults.size() < MOST_FAULTS; seed++) {
      checkDataset(seed);
    }
    assertTrue(
        faults.isEmpty(), () -> "After " + compared + " queries:\n" + String.join("\n\n", faults));
    assertTrue(
        withRows > compared / 3, "Only " + withRows + " of " + compared + " queries had rows");
  }

  private void checkDataset(long seed) {
    Dice dice = new Dice(seed);
    Vocabulary vocabulary = new Vocabulary(dice);
    List<Quad> quads = vocabulary.data();
    Layout layout = dice.pick(List.of(Layout.values()));
    try (TestStore store = new TestStore(quads, layout, seed)) {
      for (int i = 0; i < QUERIES_PER_DATASET && faults.size() < MOST_FAULTS; i++) {
        String query = new QueryGenerator(dice, vocabulary).query();
        boolean union = dice.oneIn(4);
        Expectation expected;
        try {
          expected = Trial.expectation(query, quads, union);
        } catch (NoSingleAnswer unfit) {
          continue;
        }
        compared++;
        withRows += expected.slice().isEmpty() ? 0 : 1;
        for (JoinChoice joins : JoinChoice.values()) {
          Trial trial =
              new Trial(query, quads, layout, seed, Trial.Settings.draw(dice, union, joins));
          Optional<String> fault = trial.fault(store, expected);
          if (fault.isPresent()) {
            faults.add("With -Dtriglyph.seed=" + seed + ":\n" + trial.report(fault.get()));
            break;
          }
        }
      }
    }
  }
}
