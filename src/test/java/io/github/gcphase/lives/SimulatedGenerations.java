package io.github.gcphase.lives;

import static io.github.gcphase.lives.LogWriter.change;
import static io.github.gcphase.lives.LogWriter.k;

/** Serial and Parallel of JDK 17, and CMS of JDK 11: the old generation is collected when full. */
final class SimulatedGenerations implements SimulatedCollector {
  private static final String FAILURE = "Allocation Failure";

  private final Heap heap;
  private final LogWriter log;
  private final Gc collector;
  private int fullCollections;

  SimulatedGenerations(Heap heap) {
    this.heap = heap;
    log = heap.log;
    collector = heap.service.collector();
    if (collector == Gc.CMS) {
      log.init("gc", "Using Concurrent Mark Sweep");
      log.init(
          "gc,heap,coops",
          "Heap address: 0x0000000080000000, size: "
              + (long) heap.max
              + " MB, Compressed Oops mode: Zero based");
    } else {
      log.start(
          collector == Gc.SERIAL ? "Serial" : "Parallel", "17.0.15+6", "Heap ", heap.committed);
    }
  }

  @Override
  public void runToNextCollection() {
    double oldBefore = Math.min(heap.old(), oldCapacity());
    double youngBefore = heap.survivors + eden();
    heap.allocate(eden());
    if (heap.old() > oldCapacity()) {
      full(collector == Gc.PARALLEL ? "Ergonomics" : FAILURE, youngBefore, oldBefore, deadWood());
      return;
    }
    double promoted = heap.old() - oldBefore;
    pause("Pause Young", FAILURE, youngBefore, oldBefore, promoted + heap.survivors);
    if (collector == Gc.PARALLEL && heap.old() + promoted > oldCapacity()) {
      full("Ergonomics", heap.survivors, heap.old(), deadWood());
    } else if (collector == Gc.CMS
        && heap.old() > oldCapacity() * (0.68 + 0.24 * heap.service.trigger())) {
      concurrentCycle();
    }
  }

  @Override
  public void clearSoftReferences() {
    full(FAILURE, eden(), Math.min(heap.old(), oldCapacity()), 0);
    double before = heap.old();
    heap.clearSoftReferences();
    full(FAILURE, 0, before, 0);
  }

  /** Serial and Parallel leave some dead objects at the bottom of the heap, to move less. */
  private double deadWood() {
    boolean compactsAll = collector == Gc.CMS || ++fullCollections % 4 == 0;
    return compactsAll
        ? 0
        : Math.min(oldCapacity() * 0.05 * heap.between(0, 1), (oldCapacity() - heap.live) / 3);
  }

  private void full(String cause, double youngBefore, double oldBefore, double left) {
    heap.collectTo(Math.max(0, left));
    // The requests in flight move to the old generation, and die there.
    heap.garbage += heap.survivors;
    heap.survivors = 0;
    heap.expandFor(heap.old() / collector.room());
    pause("Pause Full", cause, youngBefore, oldBefore, 2 * heap.live);
  }

  private void pause(String name, String cause, double youngBefore, double oldBefore, double work) {
    int id = log.nextId();
    String label = name + " (" + cause + ")";
    double millis = heap.millisFor(work);
    double youngCapacity = heap.committed * 0.3;
    log.line("gc,start", id, label);
    log.pause(millis);
    String young =
        collector == Gc.CMS ? "ParNew" : collector == Gc.SERIAL ? "DefNew" : "PSYoungGen";
    String old = collector == Gc.CMS ? "CMS" : collector == Gc.SERIAL ? "Tenured" : "ParOldGen";
    generation(id, young, youngBefore, heap.survivors, youngCapacity);
    generation(id, old, oldBefore, heap.old(), oldCapacity());
    log.pauseEnd(
        id,
        label + " " + change(youngBefore + oldBefore, heap.used(), youngCapacity + oldCapacity()),
        millis);
  }

  private void generation(int id, String name, double before, double after, double capacity) {
    String capacityBefore = collector == Gc.CMS ? "" : "(" + k(capacity) + ")";
    log.line(
        "gc,heap",
        id,
        name + ": " + k(before) + capacityBefore + "->" + k(after) + "(" + k(capacity) + ")");
  }

  private void concurrentCycle() {
    int id = log.nextId();
    double before = heap.old();
    double dead = heap.garbage;
    String sizes = change(heap.used(), heap.used(), heap.committed * 0.3 + oldCapacity());
    log.wholePause(id, "Pause Initial Mark", sizes, heap.millisFor(heap.survivors));
    concurrent(id, "Concurrent Mark", heap.live);
    log.wholePause(id, "Pause Remark", sizes, heap.millisFor(eden() / 20));
    concurrent(id, "Concurrent Sweep", heap.live / 3);
    concurrent(id, "Concurrent Reset", 1);
    // What died during the marking, or is held by dead young objects, stays until the next cycle.
    heap.collectTo(dead * heap.service.floating() * heap.between(0.5, 1.5));
    heap.expandFor(heap.old() / collector.room());
    generation(id, "Old", before, heap.old(), oldCapacity());
  }

  private void concurrent(int id, String name, double work) {
    double start = log.now();
    log.line("gc", id, name);
    log.pass(heap.millisFor(work) / 1000);
    log.line("gc", id, name + " " + log.since(start));
  }

  private double eden() {
    return heap.committed * 0.8 / 3;
  }

  private double oldCapacity() {
    return heap.committed * collector.room();
  }
}
