package io.github.gcphase.bench;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Causes young collections, and times them as the application feels them. */
final class YoungPauses {
  /** A small young generation, so that collections are cheap to cause. */
  static final List<String> G1 =
      List.of("-XX:+UseG1GC", "-Xms256m", "-Xmx256m", "-Xmn8m", "-XX:+AlwaysPreTouch");

  private static final GarbageCollectorMXBean YOUNG =
      ManagementFactory.getGarbageCollectorMXBeans().get(0);
  static volatile Object sink;

  private YoungPauses() {}

  /** Returns the nanoseconds of the allocation that had to wait for a collection. */
  @CanIgnoreReturnValue
  static long one() {
    long count = YOUNG.getCollectionCount();
    while (true) {
      long start = System.nanoTime();
      sink = new byte[16 * 1024];
      if (YOUNG.getCollectionCount() != count) {
        return System.nanoTime() - start;
      }
    }
  }
}
