package io.github.gcphase.faults;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcPhaseMonitor;

/** Fills the heap of a {@link Mishaps}, reads the bean there, and lets go. */
final class FullHeap {
  static final int LARGEST = 32 * 1024;

  private static Object[] chain;
  static volatile Object sink;

  private FullHeap() {}

  /** Twice, with arrays down to this size. */
  static void runOut(int smallest) {
    try (GcPhaseMonitor monitor = GcPhaseMonitor.start()) {
      GcPhaseMXBean bean = monitor.bean();
      long count = read(bean);
      for (int i = 0; i < 2; i++) {
        for (int size = LARGEST; size >= smallest; size /= 128) {
          fill(size);
        }
        long later = read(bean);
        chain = null;
        if (later < count) {
          throw new AssertionError("PauseCount fell from " + count + " to " + later);
        }
        count = read(bean);
      }
    }
  }

  private static void fill(int size) {
    try {
      while (true) {
        chain = new Object[] {chain, new byte[size]};
      }
    } catch (OutOfMemoryError expected) {
      // A smaller one may still fit.
    }
  }

  private static long read(GcPhaseMXBean bean) {
    sink = bean.getStatus();
    sink = bean.getLastPhaseTimings();
    return bean.getPauseCount();
  }
}
