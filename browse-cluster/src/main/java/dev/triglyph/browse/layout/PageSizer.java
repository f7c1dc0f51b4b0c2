package dev.triglyph.browse.layout;

import dev.triglyph.browse.graph.Longs;
import java.util.Arrays;

/** Works out the size of a page, in which a resource that many records mention counts once. */
final class PageSizer {
  private final Drafts drafts;
  private final Runnable cancelCheck;
  private final Longs references = new Longs();

  /** For each resource, the last page that mentioned it. */
  private final int[] mentionedIn;

  private int page;
  private int bytes;

  PageSizer(Drafts drafts, Runnable cancelCheck) {
    this.drafts = drafts;
    this.cancelCheck = cancelCheck;
    mentionedIn = new int[drafts.count()];
  }

  /** The size that each cluster would have as a page of its own. */
  int[] sizes(Members clusters) {
    int[] sizes = new int[clusters.partCount()];
    for (int cluster = 0; cluster < sizes.length; cluster++) {
      startPage();
      sizes[cluster] = add(clusters, cluster);
    }
    return sizes;
  }

  /** Fills pages with whole clusters, one after another, and returns each resource's page. */
  int[] pack(Members clusters, int pageBytes) {
    int[] pageOf = new int[drafts.count()];
    startPage();
    for (int cluster = 0, number = 0; cluster < clusters.partCount(); cluster++) {
      boolean wasEmpty = bytes == 0;
      if (add(clusters, cluster) > pageBytes && !wasEmpty) {
        number++;
        startPage();
        add(clusters, cluster);
      }
      for (int at = clusters.start(cluster); at < clusters.end(cluster); at++) {
        pageOf[clusters.node(at)] = number;
      }
    }
    return pageOf;
  }

  private void startPage() {
    cancelCheck.run();
    if (page == Integer.MAX_VALUE) {
      Arrays.fill(mentionedIn, 0);
      page = 0;
    }
    page++;
    bytes = 0;
  }

  private int add(Members clusters, int cluster) {
    for (int at = clusters.start(cluster); at < clusters.end(cluster); at++) {
      int resource = clusters.node(at);
      bytes += drafts.recordBytes[resource];
      mention(resource);
      drafts.references(resource, references);
      for (int i = 0; i < references.size(); i++) {
        mention(Drafts.mentioned(references.get(i)));
      }
    }
    return bytes;
  }

  private void mention(int resource) {
    if (mentionedIn[resource] != page) {
      mentionedIn[resource] = page;
      bytes += drafts.mentionBytes[resource];
    }
  }
}
