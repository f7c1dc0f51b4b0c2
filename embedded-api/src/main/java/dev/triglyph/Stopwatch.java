package dev.triglyph;

import dev.triglyph.store.engine.StopSignal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Gives each run of a request its deadline, and lets any thread cancel it and all later ones. */
final class Stopwatch {
  private @Nullable StopSignal latestRun;
  private boolean cancelled;

  synchronized StopSignal start(@Nullable Duration timeout) {
    latestRun = new StopSignal(timeout);
    if (cancelled) {
      latestRun.cancel();
    }
    return latestRun;
  }

  synchronized void cancel() {
    cancelled = true;
    if (latestRun != null) {
      latestRun.cancel();
    }
  }
}
