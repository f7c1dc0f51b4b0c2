package dev.triglyph.store;

import dev.triglyph.store.changes.Index;
import dev.triglyph.store.changes.Layer;
import dev.triglyph.store.changes.NetCursor;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * Folds all changes into a new base. It pins an epoch and builds from that while writers go on,
 * then carries their changes over in shrinking rounds, and holds them up only for the last.
 */
final class Rebuild {
  private static final int FEW_CHANGES = 500;

  private final Writer writer;
  private final AtomicLong count = new AtomicLong();

  Rebuild(Writer writer) {
    this.writer = writer;
  }

  long count() {
    return count.get();
  }

  /** Rebuilds if the present version passes the test, once any rebuild in progress is over. */
  synchronized void runIf(Predicate<Version> needed) throws IOException {
    try (CatchUp catchUp = new CatchUp(writer.pin())) {
      if (needed.test(catchUp.reached) && catchUp.rebuild()) {
        count.incrementAndGet();
      }
    }
  }

  private final class CatchUp implements AutoCloseable {
    /** The version on the old base whose quads the new one has. */
    private Version reached;

    CatchUp(Version start) {
      reached = start;
    }

    /** False if a bulk load replaced the base meanwhile, which did the same work. */
    boolean rebuild() throws IOException {
      try (Draft draft = new Draft(build(), writer.maker(), null)) {
        long lastCarried = Long.MAX_VALUE;
        while (true) {
          try (Version latest = writer.pin()) {
            if (!hasSameBase(latest)) {
              return false;
            }
            long carried = carryOver(latest, draft);
            // Writers who are nearly as fast as this must wait, or it would never end.
            if (carried < FEW_CHANGES || carried > lastCarried / 4 * 3) {
              break;
            }
            lastCarried = carried;
            draft.spill();
          }
        }
        return writer.inTurn(latest -> hasSameBase(latest) && finish(latest, draft));
      }
    }

    @Override
    public void close() {
      reached.close();
    }

    private Version build() throws IOException {
      try (FileMaker.Build build = writer.maker().newBuild(false)) {
        FileSet files = build.finish(reached.tables(), reached.epoch(), reached.mark().nextBlank());
        return Version.of(files, reached.mark(), reached.prefixes());
      }
    }

    private boolean finish(Version latest, Draft draft) throws IOException {
      carryOver(latest, draft);
      draft.spill();
      writer.install(draft.current().withMark(latest.mark()).withPrefixes(latest.prefixes()));
      return true;
    }

    private boolean hasSameBase(Version latest) {
      return Objects.equals(latest.files().baseName(), reached.files().baseName());
    }

    /**
     * Applies the difference between the two versions, as terms. Their ids agree, as they share a
     * base, so that is the later one's layers less the earlier one's.
     */
    private long carryOver(Version latest, Draft draft) throws IOException {
      NetCursor changes =
          new NetCursor(
              without(latest.layers(), reached.layers()),
              without(reached.layers(), latest.layers()),
              Index.BY_SUBJECT);
      QuadScan.IdVisitor add = QuadScan.decoding(latest.tables(), draft::add);
      QuadScan.IdVisitor delete = QuadScan.decoding(latest.tables(), draft::delete);
      long carried = 0;
      for (changes.rewind(); changes.hasRow(); changes.next()) {
        writer.maker().checkNotCancelled();
        if (changes.weight() != 0) {
          (changes.weight() > 0 ? add : delete)
              .visit(changes.second(), changes.first(), changes.third(), changes.fourth());
          carried++;
        }
      }
      reached.close();
      reached = latest.retain();
      return carried;
    }
  }

  private static List<Layer> without(List<Layer> layers, List<Layer> others) {
    return layers.stream().filter(layer -> !others.contains(layer)).toList();
  }
}
