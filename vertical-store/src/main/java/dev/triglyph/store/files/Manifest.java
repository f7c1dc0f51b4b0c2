package dev.triglyph.store.files;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which files make up the store.
 *
 * @param keep how long an epoch can be asked for after the next has replaced it
 * @param firstKeptEpoch the epoch at which history was turned on
 * @param projected whether each new base is to get a projection
 * @param checkpoints oldest first; the last is the present, and the others are history
 */
public record Manifest(
    Duration keep, long firstKeptEpoch, boolean projected, List<Checkpoint> checkpoints) {
  public Checkpoint current() {
    return checkpoints.getLast();
  }

  public Set<String> fileNames() {
    Set<String> names = new TreeSet<>();
    checkpoints.forEach(checkpoint -> names.addAll(checkpoint.fileNames()));
    return names;
  }

  public Manifest with(Checkpoint next) {
    List<Checkpoint> all = new ArrayList<>(checkpoints);
    if (current().mark().epoch() == next.mark().epoch()) {
      all.removeLast();
    }
    // Only the present is worth the room of a projection.
    all.replaceAll(Checkpoint::withoutProjection);
    all.add(next);
    return new Manifest(keep, firstKeptEpoch, projected || next.projection() != null, all);
  }

  public Manifest keeping(Duration newKeep, long currentEpoch) {
    return new Manifest(
        newKeep, keep.isZero() ? currentEpoch : firstKeptEpoch, projected, checkpoints);
  }

  /** Whether the epoch that a commit replaced at that time can no longer be asked for. */
  public boolean hasExpired(Instant replaced, Instant now) {
    return keep.isZero() || Duration.between(replaced, now).compareTo(keep) >= 0;
  }

  public Manifest withoutExpired(Instant now) {
    int first = 0;
    while (first + 1 < checkpoints.size()
        && hasExpired(checkpoints.get(first + 1).mark().time(), now)) {
      first++;
    }
    return new Manifest(
        keep,
        firstKeptEpoch,
        projected,
        List.copyOf(checkpoints.subList(first, checkpoints.size())));
  }
}
