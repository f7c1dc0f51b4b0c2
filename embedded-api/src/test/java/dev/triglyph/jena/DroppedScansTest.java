package dev.triglyph.jena;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DroppedScansTest {
  @Test
  void aCollectedIteratorsScanIsClosedByTheCallersOwnThread() throws InterruptedException {
    DroppedScans scans = new DroppedScans();
    List<Object> closed = new ArrayList<>();
    Runnable closeHeld = scans.watch(DroppedScansTest.class, () -> closed.add("held"));
    scans.watch(new Object(), () -> closed.add(Thread.currentThread()));
    for (int tries = 0; closed.isEmpty() && tries < 200; tries++) {
      System.gc();
      Thread.sleep(10);
      scans.closeCollected();
    }
    assertEquals(List.of(Thread.currentThread()), closed);
    closeHeld.run();
    closeHeld.run();
    assertEquals(List.of(Thread.currentThread(), "held"), closed);
  }
}
