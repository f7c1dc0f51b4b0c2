package dev.triglyph.browse.facet;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spreads the properties of a large count over a few cores. */
final class Parallel {
  private static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

  private Parallel() {}

  /** Returns, or throws, only once no work is running: it reads files that the caller unmaps. */
  static <T, R> List<R> map(List<T> inputs, Function<T, R> work) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(inputs.size());
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable worker =
        () -> {
          try {
            for (int i; failure.get() == null && (i = next.getAndIncrement()) < inputs.size(); ) {
              results.set(i, work.apply(inputs.get(i)));
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    Collections.nCopies(THREADS, worker).parallelStream().forEach(Runnable::run);
    return switch (failure.get()) {
      case null -> IntStream.range(0, inputs.size()).mapToObj(results::get).toList();
      case Error e -> throw e;
      case Throwable e -> throw (RuntimeException) e;
    };
  }
}
