package dev.triglyph.tables.build;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs the tasks of a build side by side. The first to fail stops the others. */
final class Workers {
  interface Task {
    void run() throws IOException;
  }

  private final int threads;
  private final Runnable cancelCheck;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  Workers(int threads, Runnable cancelCheck) {
    this.threads = threads;
    this.cancelCheck = cancelCheck;
  }

  /** Throws if the build was cancelled or another task has failed. */
  void checkRunning() {
    cancelCheck.run();
    if (failure.get() != null) {
      throw new CancellationException();
    }
  }

  /** Returns, or throws, only once no task is running: they use files that the caller unmaps. */
  void runAll(List<Task> tasks) throws IOException {
    AtomicInteger next = new AtomicInteger();
    Semaphore finished = new Semaphore(0);
    int helpers = 0;
    try {
      for (; helpers < Math.min(threads, tasks.size()) - 1; helpers++) {
        Thread.ofPlatform()
            .name("triglyph-build")
            .daemon()
            .start(
                () -> {
                  work(tasks, next);
                  finished.release();
                });
      }
      work(tasks, next);
    } finally {
      finished.acquireUninterruptibly(helpers);
    }
    switch (failure.get()) {
      case null -> {}
      case IOException e -> throw e;
      case RuntimeException e -> throw e;
      case Throwable e -> throw (Error) e;
    }
  }

  private void work(List<Task> tasks, AtomicInteger next) {
    try {
      for (int task; (task = next.getAndIncrement()) < tasks.size(); ) {
        checkRunning();
        tasks.get(task).run();
      }
    } catch (IOException | RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
  }
}
