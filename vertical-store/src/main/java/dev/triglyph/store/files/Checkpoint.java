package dev.triglyph.store.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files that hold the store as of one commit, and the log of the commits that followed.
 *
 * @param base null until the store first has one
 * @param projection the base's, if it has one
 * @param containers lowest first
 */
public record Checkpoint(
    CommitMark mark,
    Map<String, String> prefixes,
    @Nullable String base,
    @Nullable String projection,
    List<String> containers,
    String log) {

  public List<String> fileNames() {
    List<String> names = new ArrayList<>(containers);
    names.add(log);
    if (base != null) {
      names.add(base);
    }
    if (projection != null) {
      names.add(projection);
    }
    return names;
  }

  Checkpoint withoutProjection() {
    return new Checkpoint(mark, prefixes, base, null, containers, log);
  }
}
