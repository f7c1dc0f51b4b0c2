package dev.triglyph.store;

import dev.triglyph.tables.QuadSink;
import dev.triglyph.tables.QuadSource;
import dev.triglyph.tables.Tables;
import dev.triglyph.tables.base.Base;
import dev.triglyph.tables.term.Ids;
import dev.triglyph.tables.term.TermKey;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Loads and clears a draft by whichever way is cheaper: quad by quad, at a cost in proportion to
 * the change, or by building a new base. After a failure the caller must roll the draft back.
 */
record BulkChanges(Draft draft, FileMaker maker, AtomicLong nextBlank) {
  /** Building a base costs about this many times less per quad than changing one quad does. */
  private static final int BUILD_ADVANTAGE = 24;

  /** The same, when each quad must be decoded and sorted anew. */
  private static final int RELOAD_ADVANTAGE = 2;

  /** Returns the number of quads read. */
  long load(QuadSource source) throws IOException {
    Version before = draft.current();
    boolean firstLoad = before.files().baseName() == null && before.pendingChanges() == 0;
    int maxHeld = firstLoad ? 0 : maker.options().bulkThreshold();
    try (LoadIntake intake = new LoadIntake(maker, nextBlank, maxHeld)) {
      source.writeTo(intake);
      FileMaker.Build build = intake.build();
      if (build == null) {
        addHeld(intake);
      } else if (intake.quadsRead() * BUILD_ADVANTAGE >= before.tables().quadCount()) {
        rebase(build, before.tables());
      } else {
        try (Base loaded = build.finishAside(nextBlank.get())) {
          nextBlank.accumulateAndGet(loaded.nextBlank(), Math::max);
          QuadScan.all(loaded, QuadScan.decoding(loaded, draft::add));
        }
      }
      // A prefix that is stored already was someone's choice, which a document does not overrule.
      intake.prefixes().keySet().removeAll(before.prefixes().keySet());
      intake.prefixes().forEach(draft::setPrefix);
      return intake.quadsRead();
    }
  }

  void clear(@Nullable TermKey graph) throws IOException {
    Tables tables = draft.current().tables();
    long id = graph == null ? Ids.DEFAULT_GRAPH : tables.dictionary().idOf(graph);
    long doomed = tables.graphs().tripleCount(id);
    long spared = tables.quadCount() - doomed;
    if (doomed <= maker.options().bulkThreshold() || doomed * RELOAD_ADVANTAGE < spared) {
      draft.clear(graph);
      return;
    }
    try (FileMaker.Build build = maker.newBuild(false)) {
      try (QuadSink sink = build.builder().openSink()) {
        QuadScan.IdVisitor keep = QuadScan.decoding(tables, sink::add);
        QuadScan.all(
            tables,
            (subject, property, object, inGraph) -> {
              if (inGraph != id) {
                keep.visit(subject, property, object, inGraph);
              }
            });
      }
      rebase(build, Base.empty());
    }
  }

  private void addHeld(LoadIntake intake) throws IOException {
    BlankKeys blanks = new BlankKeys(nextBlank);
    TermKey[] numbered = {new TermKey(), new TermKey(), new TermKey()};
    intake.visitHeld(
        (subject, property, object, graph) ->
            draft.add(
                blanks.numbered(subject, numbered[0]),
                property,
                blanks.numbered(object, numbered[1]),
                graph == null ? null : blanks.numbered(graph, numbered[2])));
  }

  private void rebase(FileMaker.Build build, Tables existing) throws IOException {
    FileSet files = build.finish(existing, draft.current().epoch() + 1, nextBlank.get());
    nextBlank.accumulateAndGet(files.base().nextBlank(), Math::max);
    if (files.base().quadCount() == draft.current().tables().quadCount()) {
      // The load held nothing new.
      files.close();
    } else {
      draft.rebase(files);
    }
  }
}
