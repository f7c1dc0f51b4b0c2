package dev.triglyph.store;

import static dev.triglyph.store.Fixtures.add;
import static dev.triglyph.store.Fixtures.contents;
import static dev.triglyph.store.Fixtures.iri;
import static dev.triglyph.store.Fixtures.quads;
import static dev.triglyph.store.Fixtures.setOf;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.triglyph.store.files.ManifestFile;
import dev.triglyph.store.files.StoreFolder;
import dev.triglyph.tables.Order;
import dev.triglyph.tables.io.CorruptFileException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ProjectionTest {
  private static final Path FOLDER = FragileDisk.path("data/store");

  /** Notes the size of the base. */
  private static final Projector COUNTER =
      (base, file, _, _) -> {
        file.writeLong(base.quadCount());
        file.finish();
      };

  private final FragileDisk disk = new FragileDisk();
  private final StoreOptions options = Fixtures.STILL.withFiles(disk);

  @Test
  void eachLaterBaseGetsOneAndOnlyThePresentKeepsIt() throws IOException {
    try (Store store = Store.open(FOLDER, options, COUNTER)) {
      store.keepHistory(Duration.ofDays(1));
      add(store, quads(0, 10));
      store.compact();
      assertEquals(-1, projected(store));
      store.project();
      add(store, quads(10, 12));
      store.moveToContainers();
      assertEquals(10, projected(store));
    }
    try (Store store = Store.open(FOLDER, options, COUNTER)) {
      store.compact();
      assertEquals(12, projected(store));
      assertEquals(1, disk.list(FOLDER).stream().filter(ProjectionTest::isProjection).count());
      store.backup(FragileDisk.path("backup"));
    }
    try (Store backup = Store.openReadOnly(FragileDisk.path("backup"), options)) {
      assertEquals(12, projected(backup));
    }
  }

  @Test
  void theMoverMakesOneForTheBaseOfALoad() throws IOException {
    try (Store store = Store.open(FOLDER, options.withMover(true).withBulkThreshold(0), COUNTER)) {
      store.project();
      store.load(Fixtures.source(quads(0, 30)));
    }
    try (Store store = Store.openReadOnly(FOLDER, options)) {
      assertEquals(30, projected(store));
    }
  }

  @Test
  void rebuildsDoNotWaitForOneThatKeepsFailing() throws IOException {
    AtomicInteger attempts = new AtomicInteger();
    Projector failing =
        (base, file, scratch, check) -> {
          if (attempts.getAndIncrement() > 0) {
            throw new IOException("No room");
          }
          COUNTER.write(base, file, scratch, check);
        };
    try (Store store =
        Store.open(FOLDER, options.withMover(true).withWriteStoreBytes(4096), failing)) {
      store.project();
      int added = 0;
      for (; store.metrics().rebuilds() <= attempts.get() + 2; added += 100) {
        assertTrue(attempts.get() < 6, "Each rebuild waited for the next attempt");
        add(store, quads(added, added + 100));
      }
      assertEquals(setOf(quads(0, added)), contents(store));
      assertEquals(-1, projected(store));
    }
  }

  @Test
  void commitsDuringItsMakingAreKeptAndKnownAsChanges() throws IOException {
    List<Store> opened = new ArrayList<>();
    Projector interrupted =
        (base, file, scratch, check) -> {
          add(opened.getFirst(), quads(10, 11));
          COUNTER.write(base, file, scratch, check);
        };
    try (Store store = Store.open(FOLDER, options, interrupted)) {
      opened.add(store);
      add(store, quads(0, 10));
      store.project();
      assertEquals(setOf(quads(0, 11)), contents(store));
      try (Snapshot snapshot = store.snapshot()) {
        long property = snapshot.dictionary().idOf(iri("p1"));
        long changed = snapshot.dictionary().idOf(iri("s3"));
        long other = snapshot.dictionary().idOf(iri("s2"));
        Projection projection = snapshot.projection();
        assertTrue(projection.isChanged(property, Order.BY_SUBJECT, changed));
        assertFalse(projection.isChanged(property, Order.BY_SUBJECT, other));
        assertArrayEquals(
            new long[] {property}, projection.addedProperties(Order.BY_SUBJECT, changed));
      }
    }
  }

  @Test
  void aCrashAtAnyStepLeavesAllQuadsAndNoProjectionOfAnotherBase() throws IOException {
    Random random = new Random(2);
    List<FragileDisk> images = new ArrayList<>();
    try (Store store = Store.open(FOLDER, options, COUNTER)) {
      add(store, quads(0, 10));
      store.project();
      add(store, quads(10, 15));
      disk.onStep(
          (_, _) -> {
            for (FragileDisk.Crash crash : FragileDisk.Crash.values()) {
              images.add(disk.after(crash, random));
            }
          });
      store.project();
      disk.onStep((_, _) -> {});
    }
    Set<Long> seen = new HashSet<>();
    for (FragileDisk image : images) {
      try (Store store = Store.open(FOLDER, options.withFiles(image), COUNTER)) {
        assertEquals(setOf(quads(0, 15)), contents(store));
        store.check();
        seen.add(projected(store));
        assertTrue(projected(store) < 0 || projected(store) + store.stats().pendingChanges() == 15);
        store.compact();
        assertEquals(15, projected(store));
      }
      CrashTest.assertNoLeftovers(image);
    }
    assertEquals(Set.of(10L, -1L, 15L), seen);
  }

  @Test
  void aCutOneIsNamedByTheCheckAndMadeAgain() throws IOException {
    try (Store store = Store.open(FOLDER, options, COUNTER)) {
      add(store, quads(0, 10));
      store.project();
    }
    String name = ManifestFile.read(new StoreFolder(disk, FOLDER)).current().projection();
    disk.overwrite(FOLDER.resolve(name), new byte[5]);
    try (Store store = Store.open(FOLDER, options, COUNTER)) {
      assertEquals(setOf(quads(0, 10)), contents(store));
      assertTrue(
          assertThrows(CorruptFileException.class, store::check).getMessage().contains(name));
      store.compact();
      store.check();
      assertEquals(10, projected(store));
    }
    CrashTest.assertNoLeftovers(disk);
  }

  private static boolean isProjection(Path file) {
    return file.toString().endsWith(".projection");
  }

  /** What the projection says, or -1 without one. */
  private static long projected(Store store) {
    try (Snapshot snapshot = store.snapshot()) {
      return snapshot.projection() == null ? -1 : snapshot.projection().file().content().getLong(0);
    }
  }
}
