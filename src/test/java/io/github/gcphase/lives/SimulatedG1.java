package io.github.gcphase.lives;

import static io.github.gcphase.lives.LogWriter.change;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** G1 of JDK 17: a marking when the old regions pass a threshold, and then mixed collections. */
final class SimulatedG1 implements SimulatedCollector {
  /** G1HeapWastePercent: mixed collections stop when they could free no more than this. */
  private static final double WASTE = 0.05;

  private final Heap heap;
  private final LogWriter log;
  private final int region;
  private int markings;

  SimulatedG1(Heap heap) {
    this.heap = heap;
    log = heap.log;
    region = Math.max(1, Math.min(32, Integer.highestOneBit((int) heap.max / 1024)));
    log.start("G1", "17.0.15+6", "Heap ", heap.committed);
    log.init("gc,init", "Heap Region Size: " + region + "M");
  }

  @Override
  public void runToNextCollection() {
    // The threshold is InitiatingHeapOccupancyPercent until G1 has timed three markings.
    double threshold = markings < 3 ? 0.45 : 0.45 + 0.25 * heap.service.trigger();
    if (heap.old() < heap.committed * threshold) {
      evacuate("Normal", eden(), 0);
    } else if (evacuate("Concurrent Start", eden(), 0)) {
      mixed(mark());
    }
  }

  @Override
  public void clearSoftReferences() {
    full(heap.max * 0.995);
    double before = heap.used();
    heap.clearSoftReferences();
    full(before);
  }

  /** Returns the garbage that the marking found in regions that are worth evacuating. */
  private double mark() {
    markings++;
    int id = log.nextId();
    double start = log.now();
    double found = Math.max(0, heap.garbage - heap.spreadGarbage());
    log.line("gc", id, "Concurrent Mark Cycle");
    log.line("gc,marking", id, "Concurrent Mark");
    log.pass(heap.millisFor(2 * heap.live) / 1000);
    log.line("gc,marking", id, "Concurrent Mark " + log.since(start));
    double eden = Math.min(eden() / 2, heap.floating());
    double before = heap.used() + eden;
    // Remark frees the regions with nothing alive.
    double emptied = heap.collectTo(heap.garbage - found * Math.max(0, heap.between(-0.3, 0.5)));
    heap.expandFor(heap.used());
    double after = before - emptied;
    log.wholePause(id, "Pause Remark", change(before, after, heap.committed), heap.millisFor(2));
    log.wholePause(id, "Pause Cleanup", change(after, after, heap.committed), heap.millisFor(0));
    log.line("gc", id, "Concurrent Mark Cycle " + log.since(start));
    return found - emptied;
  }

  private void mixed(double found) {
    if (found <= heap.committed * WASTE) {
      evacuate("Normal", eden(), 0);
      return;
    }
    double freed = found - heap.committed * WASTE * heap.between(0.2, 1);
    int pauses = (int) heap.between(1, 9);
    boolean goesOn = evacuate("Prepare Mixed", eden(), 0);
    for (int i = 0; goesOn && i < pauses; i++) {
      // The regions with the most garbage come first.
      double share = 2.0 * (pauses - i) / (pauses * (pauses + 1));
      goesOn = evacuate("Mixed", Math.min(eden(), heap.committed * 0.05), freed * share);
    }
  }

  /** Returns false if the heap was too full, so that a full collection followed. */
  @CanIgnoreReturnValue
  private boolean evacuate(String type, double eden, double freed) {
    double oldBefore = heap.old();
    double before = heap.used() + eden;
    heap.allocate(eden);
    double copied = heap.old() - oldBefore + heap.survivors + freed / 2;
    heap.collectTo(heap.garbage - freed);
    if (heap.used() > heap.committed * 0.85) {
      heap.expandFor(heap.used());
    }
    boolean failed = heap.used() > heap.max * 0.98;
    if (failed) {
      heap.collectTo(Math.max(0, heap.max * 0.995 - heap.live - heap.survivors));
    }
    int id = log.nextId();
    String name = "Pause Young (" + type + ") (G1 Evacuation Pause)";
    log.line("gc,start", id, name);
    double millis = heap.millisFor(copied);
    log.pause(millis);
    if (failed) {
      log.line("gc", id, "To-space exhausted");
    }
    end(id, name, eden, oldBefore, before, millis);
    if (failed) {
      full(heap.used());
    }
    return !failed;
  }

  private void full(double before) {
    int id = log.nextId();
    String name = "Pause Full (G1 Compaction Pause)";
    log.line("gc,start", id, name);
    double millis = heap.millisFor(2 * heap.live);
    log.pause(millis);
    heap.collectTo(0);
    heap.survivors = 0;
    heap.expandFor(heap.used());
    end(id, name, 0, before, before, millis);
  }

  private void end(int id, String name, double eden, double old, double before, double millis) {
    log.line("gc,heap", id, "Eden regions: " + regions(eden) + "->0(" + regions(eden()) + ")");
    log.line("gc,heap", id, "Old regions: " + regions(old) + "->" + regions(heap.old()));
    log.line("gc,heap", id, "Humongous regions: 0->0");
    log.pauseEnd(id, name + " " + change(before, heap.used(), heap.committed), millis);
  }

  /** Eden takes what G1ReservePercent leaves, between 5% and 60% of the heap if that fits. */
  private double eden() {
    double free = heap.committed - heap.used();
    double wanted = Math.min(heap.committed * 0.6, (free - heap.committed * 0.1) * 0.75);
    return Math.max(region, Math.min(free * 0.7, Math.max(heap.committed * 0.05, wanted)));
  }

  private long regions(double size) {
    return (long) Math.ceil(size / region);
  }
}
