package io.github.gcphase.lives;

import static io.github.gcphase.lives.LogWriter.change;
import static io.github.gcphase.lives.LogWriter.decimal;

/**
 * Shenandoah of JDK 17, and the generational Shenandoah of JDK 25. What a cycle leaves includes all
 * that was allocated during it. An old marking frees little: the young cycles after it do.
 */
final class SimulatedShenandoah implements SimulatedCollector {
  private final Heap heap;
  private final LogWriter log;
  private final boolean generational;
  private double floating;
  private double liveAtOldMarking;

  /** The garbage that the last old marking found, and that young cycles have yet to evacuate. */
  private double candidates;

  SimulatedShenandoah(Heap heap) {
    this.heap = heap;
    log = heap.log;
    generational = heap.service.collector() == Gc.GEN_SHENANDOAH;
    log.start("Shenandoah", generational ? "25.0.3+9" : "17.0.15+6", "Heap ", heap.committed);
  }

  @Override
  public void runToNextCollection() {
    double free = Math.max(heap.max * 0.01, heap.max - heap.used() - floating);
    double size = free * (0.5 + 0.35 * heap.service.trigger()) * heap.between(0.8, 1.1);
    double before = Math.min(heap.max, heap.used() + floating + size);
    heap.allocate(size);
    heap.committed = Math.min(heap.max, Math.max(heap.committed, before * 1.1));
    if (free < heap.max * 0.1 || heap.used() > heap.max * 0.97) {
      stopTheWorld("Pause Degenerated GC (Outside of Cycle)", before, heap.spreadGarbage());
    } else if (!generational) {
      log.line("gc", "Trigger: Free is below minimum threshold");
      int id = log.nextId();
      heap.collectTo(heap.spreadGarbage());
      cycle(id, "", before, heap.floating());
      metaspace();
    } else {
      young(before);
    }
  }

  @Override
  public void clearSoftReferences() {
    stopTheWorld("Pause Degenerated GC (Outside of Cycle)", heap.max * 0.99, 0);
    double before = heap.used();
    heap.clearSoftReferences();
    stopTheWorld("Pause Full", before, 0);
  }

  private void young(double before) {
    double growth = Math.max(liveAtOldMarking * 0.125, heap.max * 0.03);
    boolean marksOld =
        candidates == 0 && heap.old() > liveAtOldMarking + growth * (1 + heap.service.trigger());
    log.line(
        "gc",
        marksOld
            ? "Trigger (Old): Old has overgrown"
            : "Trigger (Young): Free is below minimum threshold");
    int id = log.nextId();
    double evacuated = Math.min(candidates, heap.max * heap.between(0.02, 0.08));
    candidates -= evacuated;
    heap.collectTo(heap.garbage - evacuated);
    cycle(id, " (Young)", before, heap.floating() / 3);
    if (marksOld) {
      liveAtOldMarking = heap.live;
      double found = Math.max(0, heap.garbage - heap.spreadGarbage());
      mark(id, " (Old)", heap.floating());
      double marked = used();
      candidates = found - heap.collectTo(heap.garbage - found * heap.between(0, 0.3));
      cleanup(id, " (Old)", marked);
    }
    metaspace();
  }

  private void cycle(int id, String generation, double before, double allocated) {
    floating = 0;
    phase(id, "Concurrent reset" + generation, "");
    pause(id, "Pause Init Mark" + generation);
    mark(id, generation, allocated);
    double marked = Math.min(heap.max, before + allocated);
    // The regions with nothing alive are freed at once, and the others after their evacuation.
    double evacuating = used() + Math.max(0, marked - used()) * heap.between(0.1, 0.9);
    phase(id, "Concurrent cleanup" + generation, " " + change(marked, evacuating, heap.committed));
    phase(id, "Concurrent evacuation", "");
    pause(id, "Pause Init Update Refs");
    pause(id, "Pause Final Update Refs");
    cleanup(id, generation, evacuating);
  }

  private void mark(int id, String generation, double allocated) {
    double start = log.now();
    log.line("gc,start", id, "Concurrent marking" + generation);
    heap.allocate(allocated);
    floating += allocated;
    log.line("gc", id, "Concurrent marking" + generation + " " + log.since(start));
    pause(id, "Pause Final Mark" + generation);
  }

  private void cleanup(int id, String generation, double before) {
    heap.committed = Math.max(heap.committed, used());
    phase(id, "Concurrent cleanup" + generation, " " + change(before, used(), heap.committed));
  }

  private void stopTheWorld(String name, double before, double left) {
    log.line("gc", "Trigger: Handle Allocation Failure");
    int id = log.nextId();
    log.line("gc,start", id, name);
    double millis = heap.millisFor(2 * heap.live);
    log.pause(millis);
    heap.collectTo(left);
    floating = 0;
    candidates = 0;
    liveAtOldMarking = heap.live;
    log.line(
        "gc", id, name + " " + change(before, used(), heap.max) + " " + decimal(millis) + "ms");
    metaspace();
  }

  private void pause(int id, String name) {
    log.line("gc,start", id, name);
    log.pause(0.1);
    log.line("gc", id, name + " 0.100ms");
  }

  private void phase(int id, String name, String sizes) {
    log.line("gc,start", id, name);
    log.line("gc", id, name + sizes + " 0.000ms");
  }

  /** This line follows every cycle, and no other line ends one. */
  private void metaspace() {
    log.line("gc,metaspace", "Metaspace: 39950K(41600K)->39950K(41600K)");
  }

  private double used() {
    return Math.min(heap.max, heap.used() + floating);
  }
}
