package dev.triglyph;

import dev.triglyph.Failures.Work;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Items that are fetched one by one until null. Their end, or a failure, ends the lifetime. */
final class Cursor<T> implements Iterator<T> {
  private final Lifetime lifetime;
  private final Work<@Nullable T> fetch;
  private @Nullable T upcoming;
  private boolean ended;

  Cursor(Lifetime lifetime, Work<@Nullable T> fetch) {
    this.lifetime = lifetime;
    this.fetch = fetch;
  }

  @Override
  public boolean hasNext() {
    if (upcoming == null && !ended) {
      upcoming = lifetime.callOrClose(fetch);
      if (upcoming == null) {
        ended = true;
        lifetime.close();
      }
    }
    return !ended;
  }

  @Override
  public T next() {
    T item = hasNext() ? upcoming : null;
    if (item == null) {
      throw new NoSuchElementException();
    }
    upcoming = null;
    return item;
  }

  Stream<T> stream() {
    int traits = Spliterator.ORDERED | Spliterator.NONNULL;
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(this, traits), false)
        .onClose(lifetime::close);
  }
}
