package io.github.gcphase.internal.core.findings.advice;

import com.google.common.primitives.Doubles;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import io.github.gcphase.internal.core.text.Text;

/** The sizes that advice gives a JVM: one for each area, and together within its container. */
final class MemoryPlan {
  private static final long MIB = 1 << 20;
  private static final long GIB = 1 << 30;

  /** References take twice the space in a heap of 32 GiB or more, so 31 GiB hold more than 40. */
  private static final long COMPRESSED_OOPS_MAX = 31 * GIB;

  /** A collector's own tables take up to this share of the heap. */
  private static final double GC_TABLES = 0.1;

  /** What a typical service holds outside the heap, for a source that does not show it. */
  private static final long TYPICAL_NON_HEAP = 256 * MIB;

  private final Measurements measured;
  private final JvmSettings jvm;
  private final long wanted;
  private long spare;

  /** The maximum heap after the advice. Other flags must also suit the present one. */
  private final long heap;

  MemoryPlan(Measurements measured, long wantedHeap) {
    this.measured = measured;
    jvm = measured.jvm();
    long now = measured.heapBytes();
    long memory = jvm.info().memoryBytes();
    spare = memory > 0 ? memory - neededFor(now) : Long.MAX_VALUE / 2;
    boolean compressed =
        jvm.isHotSpot()
            && !jvm.is(Collector.ZGC)
            && now < 32 * GIB
            && !jvm.isOff("UseCompressedOops");
    wanted = Math.min(roundUp(wantedHeap), compressed ? COMPRESSED_OOPS_MAX : Long.MAX_VALUE);
    long fitting = Math.min(wanted, roundDown(now + (long) (spare / (1 + GC_TABLES))));
    // A smaller step is not worth a restart. Without the present maximum, a size could be below it.
    heap = fitting >= now + now / 5 && jvm.info().maxHeapBytes() > 0 ? fitting : now;
    spare -= (long) ((heap - now) * (1 + GC_TABLES));
  }

  /** Leaves a quarter of the rest to grow into, for threads, malloc and the page cache. */
  private long neededFor(long heapBytes) {
    long other = measured.nonHeapBytes() > 0 ? measured.nonHeapBytes() : TYPICAL_NON_HEAP;
    return (long) (heapBytes * (1 + GC_TABLES)) + other + other / 4;
  }

  /** Returns a phrase such as "raise the heap with -Xmx320m", or says what stands in the way. */
  String raiseHeap() {
    long now = measured.heapBytes();
    if (raisesHeap()) {
      return "raise the heap with "
          + heapFlag("-Xmx", "Max", heap)
          + (jvm.info().memoryBytes() > 0 ? "" : ", if the machine has the memory");
    }
    if (jvm.info().maxHeapBytes() <= 0) {
      return "raise the maximum heap, which the log does not show";
    }
    return wanted < now + now / 5
        ? "spread the load over more JVMs, since a larger heap would lose compressed oops"
        : "give the machine or container "
            + Text.bytes(roundUp(neededFor(wanted)))
            + " (it has "
            + Text.bytes(jvm.info().memoryBytes())
            + "), and only then raise the heap to "
            + Text.bytes(wanted);
  }

  boolean raisesHeap() {
    return heap > measured.heapBytes();
  }

  /** Returns the flags that commit all of the present heap at the start. */
  String initialHeapFlags() {
    // The JVM rounds its maximum up, and does not start if -Xms is over what the user gave.
    long now = Math.min(measured.heapBytes(), jvm.value("Xmx", Long.MAX_VALUE));
    boolean known = !jvm.flag("Xmx").isEmpty() || jvm.info().pid() > 0;
    return heapFlag("-Xms", "Initial", now) + (known ? "" : " " + heapFlag("-Xmx", "Max", heap));
  }

  /** Returns the flag for a heap size, in the form in which the user sets the maximum. */
  private String heapFlag(String sizeFlag, String percentageFlag, long bytes) {
    String given = jvm.flag("Xmx").isEmpty() ? jvm.flag("MaxRAMPercentage") : "";
    Double now = Doubles.tryParse(given.substring(given.indexOf('=') + 1));
    // Scaling the user's figure is also right where -XX:MaxRAM sets what it is a share of.
    double percent = now == null ? 0 : Math.floor(now * bytes / measured.heapBytes() * 100) / 100;
    return percent > 0 && percent <= 100
        ? "-XX:" + percentageFlag + "RAMPercentage=" + percent
        : sizeFlag + size(bytes);
  }

  /** Whether all of the planned heap can be resident at once. */
  boolean fits() {
    return jvm.info().memoryBytes() > 0 && jvm.info().maxHeapBytes() > 0 && spare >= 0;
  }

  /** Returns twice an area's limit and reserves it, or the limit itself if that does not fit. */
  long doubled(long limit, long most) {
    long more = Math.min(most, roundUp(2 * limit)) - limit;
    if (more <= 0 || more > spare) {
      return limit;
    }
    spare -= more;
    return limit + more;
  }

  static String size(long bytes) {
    return bytes % GIB == 0 ? bytes / GIB + "g" : bytes / MIB + "m";
  }

  /** Rounds to a size that people would type. */
  static long roundUp(long bytes) {
    long step = step(bytes);
    return (bytes + step - 1) / step * step;
  }

  static long roundDown(long bytes) {
    return bytes / step(bytes) * step(bytes);
  }

  private static long step(long bytes) {
    return Math.max(MIB, Long.highestOneBit(Math.max(0, bytes)) / 4);
  }
}
