package io.github.gcphase.lives;

import static io.github.gcphase.lives.LogWriter.decimal;
import static io.github.gcphase.lives.LogWriter.m;

/** ZGC of JDK 17, and the generational ZGC of JDK 25. Both log the bytes that they marked. */
final class SimulatedZgc implements SimulatedCollector {
  private final Heap heap;
  private final LogWriter log;
  private final boolean generational;
  private int majors;
  private double oldAfterMajor;

  /** What was allocated during the last cycle, which that could not free. */
  private double floating;

  SimulatedZgc(Heap heap) {
    this.heap = heap;
    log = heap.log;
    generational = heap.service.collector() == Gc.GEN_ZGC;
    log.start(
        "The Z Garbage Collector", generational ? "25.0.3+9" : "17.0.15+6", "", heap.committed);
  }

  @Override
  public void runToNextCollection() {
    double free = Math.max(heap.max * 0.01, heap.max - heap.used() - floating);
    boolean warmUp = majors < 3;
    // A proactive cycle starts long before the heap is full.
    double share = (0.25 + 0.65 * heap.service.trigger()) * heap.between(0.8, 1.1);
    double size = warmUp ? heap.max * 0.1 : free * share;
    double before = Math.min(heap.max, heap.used() + floating + size);
    heap.allocate(size);
    if (free < heap.max * 0.1) {
      stall();
    }
    double oldGrowth = (heap.old() - oldAfterMajor) / (heap.max - oldAfterMajor);
    if (generational && !warmUp && oldGrowth < 0.1 + 0.3 * heap.service.trigger()) {
      minor(before);
    } else {
      major(warmUp ? "Warmup" : share < 0.5 ? "Proactive" : "Allocation Rate", before, false);
    }
  }

  @Override
  public void clearSoftReferences() {
    heap.clearSoftReferences();
    major("Allocation Stall", heap.max, true);
    stall();
  }

  private void stall() {
    double millis = heap.millisFor(heap.live);
    log.pause(millis);
    log.line("gc", "Allocation Stall (worker-1) " + decimal(millis) + "ms");
  }

  private void minor(double before) {
    int id = log.nextId();
    double start = log.now();
    String name = "Minor Collection (Allocation Rate)";
    log.line("gc", id, name);
    floating = 0;
    young(id, "y: ", before);
    log.line("gc", id, name + " " + sizes(before) + " " + decimal(log.now() - start) + "s");
  }

  private void major(String cause, double before, boolean clearsSoftReferences) {
    majors++;
    int id = log.nextId();
    double start = log.now();
    String name = (generational ? "Major" : "Garbage") + " Collection (" + cause + ")";
    String prefix = generational ? "O: " : "";
    log.line(generational ? "gc" : "gc,start", id, name);
    floating = 0;
    if (generational) {
      young(id, "Y: ", before);
      log.line("gc,phases", id, "O: Old Generation");
    }
    if (clearsSoftReferences) {
      log.line("gc,ref", id, prefix + "Clearing All SoftReferences");
    }
    double oldStart = log.now();
    double marked = heap.live + (generational ? 0 : heap.survivors);
    double freed = heap.collectTo(heap.spreadGarbage());
    phases(id, prefix, heap.floating());
    if (heap.service.curve().shape() == Shape.SOFT_CACHE) {
      long cleared = clearsSoftReferences ? (long) (freed * 16) : 0;
      log.line(
          "gc,ref",
          id,
          generational
              ? "O: Soft References: " + (cleared + 50) + " " + cleared + " " + cleared
              : "Soft: "
                  + (cleared + 50)
                  + (" encountered, " + cleared + " discovered, " + cleared + " enqueued"));
    }
    table(id, prefix, before, marked, generational ? freed : before - heap.used());
    oldAfterMajor = heap.old();
    if (generational) {
      generationEnd(id, "O: Old Generation", before, oldStart);
    }
    String seconds = generational ? " " + decimal(log.now() - start) + "s" : "";
    log.line("gc", id, name + " " + sizes(before) + seconds);
  }

  private void young(int id, String prefix, double before) {
    double start = log.now();
    log.line("gc,phases", id, prefix + "Young Generation");
    phases(id, prefix, heap.floating() / 5);
    table(id, prefix, before, heap.survivors, before - heap.used());
    generationEnd(id, prefix + "Young Generation", before, start);
  }

  private void generationEnd(int id, String name, double before, double start) {
    log.line("gc,phases", id, name + " " + sizes(before) + " " + decimal(log.now() - start) + "s");
  }

  private void phases(int id, String prefix, double allocated) {
    if (!prefix.equals("O: ")) {
      pause(id, prefix + "Pause Mark Start");
    }
    double start = log.now();
    heap.allocate(allocated);
    floating += allocated;
    log.line("gc,phases", id, prefix + "Concurrent Mark " + log.since(start));
    pause(id, prefix + "Pause Mark End");
    pause(id, prefix + "Pause Relocate Start");
    log.line("gc,phases", id, prefix + "Concurrent Relocate 0.000ms");
  }

  private void pause(int id, String name) {
    log.pause(0.02);
    log.line("gc,phases", id, name + " 0.020ms");
  }

  private void table(int id, String prefix, double before, double marked, double reclaimed) {
    heap.committed = Math.min(heap.max, Math.max(heap.committed, before + floating));
    log.line("gc,heap", id, prefix + "Max Capacity: " + m(heap.max) + "(100%)");
    log.line("gc,heap", id, prefix + " Capacity: " + cell(heap.committed).repeat(6));
    String live = " - " + cell(marked).repeat(3);
    log.line("gc,heap", id, prefix + "     Live: " + live + (generational ? "" : " - -"));
    log.line("gc,heap", id, prefix + "Reclaimed: - - " + cell(0) + cell(Math.max(0, reclaimed)));
  }

  private String cell(double size) {
    return "  " + m(size) + " (" + Math.round(100 * size / heap.max) + "%)";
  }

  private String sizes(double before) {
    double after = Math.min(heap.max, heap.used() + floating);
    return (cell(before) + "->" + cell(after)).replace(" ", "");
  }
}
