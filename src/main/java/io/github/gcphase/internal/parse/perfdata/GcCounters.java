package io.github.gcphase.internal.parse.perfdata;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.MemoryArea;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JVM's GC perf counters. Any thread may read them. */
public final class GcCounters {
  static final String ALLOCATION_FAILURE = "Allocation Failure";

  static final String NO_CAUSE = "No GC";

  /** The causes of a full collection for want of heap. G1's keep that of the pause that failed. */
  private static final Pattern FORCED = Pattern.compile("Allocation|Ergonomics|G1 (Evac|Compac)");

  private static final String EDEN = "sun.gc.generation.0.space.0.";
  private static final Pattern SPACE =
      Pattern.compile("sun\\.gc\\.generation\\.\\d\\.space\\.\\d\\.used");

  /** Indexed by N in sun.gc.collector.N, which is stable since JDK 8 while the names are not. */
  private static final List<CounterKind> KINDS =
      List.of(CounterKind.YOUNG, CounterKind.FULL, CounterKind.IN_CYCLE);

  private record Counter(
      CounterKind counterKind,
      String name,
      String invocations,
      String time,
      String entry,
      String exit) {}

  private final PerfData data;
  private final List<Counter> counters = new ArrayList<>();
  private final List<String> spaces;
  private final double tickNanos;
  private final Collector collector;

  public GcCounters(PerfData data) throws IOException {
    this.data = data;
    long frequency = data.number("sun.os.hrt.frequency");
    if (frequency <= 0) {
      throw new IOException("some did not fit into their file (-XX:PerfDataMemorySize)");
    }
    tickNanos = 1e9 / frequency;
    spaces = data.numberNames().stream().filter(SPACE.asMatchPredicate()).toList();
    String first = "";
    for (int i = 0; i < KINDS.size(); i++) {
      String at = "sun.gc.collector." + i + ".";
      String name = data.text(at + "name");
      first = first.isEmpty() ? name : first;
      // Shenandoah's counters mix pauses with concurrent phases, so their totals are unusable.
      if (!name.isEmpty() && !name.startsWith("Shenandoah")) {
        CounterKind counterKind = name.startsWith("Z") ? CounterKind.IN_CYCLE : KINDS.get(i);
        counters.add(
            new Counter(
                counterKind,
                name,
                at + "invocations",
                at + "time",
                at + "lastEntryTime",
                at + "lastExitTime"));
      }
    }
    if (first.isEmpty()) {
      // Epsilon, and ZGC in JDK 11.
      throw new IOException("this collector keeps none");
    }
    collector = collector(first, data.text("sun.gc.collector.1.name"));
  }

  public Collector collector() {
    return collector;
  }

  /** Whether the JVM is JDK 8 or older. */
  public boolean lacksUnifiedLog() {
    return data.text("java.property.java.vm.specification.version").startsWith("1.");
  }

  public boolean refusesAttach() {
    return data.text("sun.rt.jvmCapabilities").startsWith("0");
  }

  /** What cannot be measured from the counters alone, each item after a semicolon. */
  public String limits() {
    return switch (collector) {
      case SHENANDOAH -> "; Shenandoah's collections are shown but not counted";
      case ZGC, CMS -> "; concurrent cycles are not seen";
      case G1 ->
          counters.size() == KINDS.size()
              ? "; concurrent cycles are not seen"
              : "; concurrent cycles, Remark and Cleanup are not seen";
      default -> "";
    };
  }

  /** The heap in use, of which eden's part may be as old as the last collection. */
  public long heapInUse() {
    long used = spaces.isEmpty() ? UNKNOWN : spaces.stream().mapToLong(data::number).sum();
    // JDK 25 no longer samples Serial's and Parallel's eden. An allocation failure means it is
    // full.
    if (uptime() < 0
        && data.text("sun.gc.generation.0.name").equals("new")
        && data.text("sun.gc.cause").equals(ALLOCATION_FAILURE)) {
      return used - data.number(EDEN + "used") + data.number(EDEN + "capacity");
    }
    return used;
  }

  public long maxHeapBytes() {
    long young = capacity(0, "maxCapacity");
    long old = capacity(1, "maxCapacity");
    if (old <= 0) {
      return UNKNOWN;
    }
    return switch (collector) {
      case SERIAL, PARALLEL, CMS -> young + old;
      // Either generation may take the whole heap.
      default -> old;
    };
  }

  /** Returns -1 if there is no such counter. */
  public long number(String name) {
    return data.number(name);
  }

  /** Returns empty text if there is no such counter. */
  public String text(String name) {
    return data.text(name);
  }

  public long committedHeapBytes() {
    return Math.max(0, capacity(0, "capacity")) + capacity(1, "capacity");
  }

  /** Null for Shenandoah and for ZGC without generations, whose counters are the whole heap's. */
  public Event.@Nullable MemoryUse oldGeneration(long time) {
    return capacity(0, "maxCapacity") <= 0
        ? null
        : new Event.MemoryUse(
            MemoryArea.OLD_GENERATION,
            data.number("sun.gc.generation.1.space.0.used"),
            capacity(1, "capacity"),
            capacity(1, "maxCapacity"),
            time);
  }

  /** As of the last collection; null before the first. No counter has the limit. */
  public Event.@Nullable MemoryUse metaspace(long maxBytes, long time) {
    long used = data.number("sun.gc.metaspace.used");
    long committed = data.number("sun.gc.metaspace.capacity");
    return used <= 0
        ? null
        : new Event.MemoryUse(MemoryArea.METASPACE, used, committed, maxBytes, time);
  }

  /**
   * Whether the latest collection is a full one that an allocation forced, and it runs or ended
   * within this time.
   */
  public boolean forcedFullCollectionWithin(Duration time) {
    PerfCounterSnapshot now = snapshot();
    PerfCounterSnapshot.CollectorCounters full = now.byKind().get(CounterKind.FULL);
    if (full == null || Math.max(full.entry(), full.exit()) != now.latest()) {
      return false;
    }
    long uptime =
        uptime() < 0
            ? MILLISECONDS.toNanos(System.currentTimeMillis() - startEpochMillis())
            : uptime();
    return FORCED.matcher(now.cause().equals(NO_CAUSE) ? now.lastCause() : now.cause()).find()
        && (full.running() || uptime - full.exit() < time.toNanos());
  }

  public PerfCounterSnapshot snapshot() {
    // The JVM updates several counters per event without a lock, so read until two reads agree.
    PerfCounterSnapshot snapshot = read();
    for (int i = 0; i < 10; i++) {
      PerfCounterSnapshot again = read();
      if (again.equals(snapshot)) {
        break;
      }
      snapshot = again;
    }
    return snapshot;
  }

  /** The JVM's uptime, which it samples every 50 ms up to JDK 24; otherwise -1. */
  long uptime() {
    return nanos("sun.os.hrt.ticks");
  }

  long startEpochMillis() {
    return data.number("sun.rt.createVmBeginTime");
  }

  /** Grows as a safepoint begins. */
  long safepoints() {
    return data.number("sun.rt.safepoints");
  }

  /** Grows as a safepoint ends. */
  long safepointTicks() {
    return data.number("sun.rt.safepointTime");
  }

  private PerfCounterSnapshot read() {
    Map<CounterKind, PerfCounterSnapshot.CollectorCounters> byKind =
        new EnumMap<>(CounterKind.class);
    for (Counter c : counters) {
      byKind.merge(
          c.counterKind,
          new PerfCounterSnapshot.CollectorCounters(
              c.name, data.number(c.invocations), nanos(c.time), nanos(c.entry), nanos(c.exit)),
          PerfCounterSnapshot.CollectorCounters::plus);
    }
    return new PerfCounterSnapshot(
        byKind, data.text("sun.gc.cause"), data.text("sun.gc.lastCause"));
  }

  /** G1 adds a few bytes to each capacity, so that none is 0. */
  private long capacity(int generation, String name) {
    long bytes = data.number("sun.gc.generation." + generation + "." + name);
    return bytes < 0 ? UNKNOWN : bytes / 1024 * 1024;
  }

  private long nanos(String name) {
    long ticks = data.number(name);
    return ticks < 0 ? UNKNOWN : (long) (ticks * tickNanos);
  }

  private static Collector collector(String first, String old) {
    if (old.equals("CMS")) {
      return Collector.CMS;
    }
    if (first.startsWith("PS") || first.startsWith("Parallel")) {
      return Collector.PARALLEL;
    }
    if (first.endsWith("Copy") || first.startsWith("Serial")) {
      return Collector.SERIAL;
    }
    return first.startsWith("Z") ? Collector.ZGC : Collector.named(first.split(" ", 2)[0]);
  }
}
