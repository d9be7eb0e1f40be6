package io.github.gcphase.internal.core.findings.advice;

import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.findings.episodes.Episode;
import io.github.gcphase.internal.core.findings.evidence.GcCauses;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import io.github.gcphase.internal.core.findings.evidence.Stop;
import io.github.gcphase.internal.core.findings.rules.FindingCode;
import io.github.gcphase.internal.core.text.Text;
import java.util.List;

/** Advice on stops whose cause is not the size of a memory area. */
final class StopAdvice {
  private static final List<String> DIAGNOSTIC_FLAGS =
      List.of(
          "VerifyBeforeGC",
          "VerifyDuringGC",
          "VerifyAfterGC",
          "HeapDumpBeforeFullGC",
          "HeapDumpAfterFullGC",
          "PrintClassHistogramBeforeFullGC",
          "PrintClassHistogramAfterFullGC");

  /** RMI's distributed collector calls System.gc() hourly, and in old JDKs every minute. */
  private static final long RMI_INTERVAL = 3600 * SECOND;

  private final MemoryPlan plan;
  private final boolean overhead;

  StopAdvice(MemoryPlan plan, List<Episode> findings) {
    this.plan = plan;
    overhead = findings.stream().anyMatch(finding -> finding.code() == FindingCode.GC_OVERHEAD);
  }

  /** Returns a sentence and a space if a diagnostic flag lengthens the pauses, or else empty. */
  static String diagnostic(JvmSettings jvm, Stop longest) {
    List<String> flags =
        DIAGNOSTIC_FLAGS.stream()
            .filter(jvm::isOn)
            .filter(name -> longest.kind() == Kind.FULL || !name.endsWith("FullGC"))
            .map(jvm::flag)
            .toList();
    if (!flags.isEmpty()) {
      return "A diagnostic flag adds work to the pauses: " + HeapAdvice.remove(flags) + ". ";
    }
    return Stop.isDiagnostic(longest.phase())
        ? "First take out the flag that verifies, dumps or counts the heap in each pause, or gc+classhisto among the log's tags. "
        : "";
  }

  static String explicit(Measurements measured, Stop longest, Commands commands) {
    if (!GcCauses.isSystemGc(longest.gcCause())) {
      return "Look for jcmd GC.run, a class histogram, a heap dump or a profiler, and take it out of scheduled jobs and health checks.";
    }
    JvmSettings jvm = measured.jvm();
    String advice =
        Math.abs(measured.explicitGapNanos() - RMI_INTERVAL) < RMI_INTERVAL / 50
            ? "The calls come hourly, as those of RMI's distributed collector do: raise sun.rmi.dgc.server.gcInterval and sun.rmi.dgc.client.gcInterval."
            : "Take the calls out. "
                + commands.sample("--explicit-gc-callers 10", "who makes them");
    if ((jvm.is(Collector.G1) || jvm.is(Collector.CMS))
        && longest.kind() == Kind.FULL
        && !jvm.isOn("ExplicitGCInvokesConcurrent")) {
      advice += " Until then, -XX:+ExplicitGCInvokesConcurrent turns each into a concurrent cycle.";
    } else if (measured.direct().bytes() >= 0
        && measured.direct().bytes() < measured.direct().limit() / 10
        && !jvm.isOn("DisableExplicitGC")) {
      // Direct buffers rely on System.gc() at their limit, so this is safe only far from it.
      advice +=
          " Until then, "
              + (jvm.isHotSpot() ? "-XX:+DisableExplicitGC" : "-Xdisableexplicitgc")
              + " ignores them.";
    }
    return measured.direct().bytes() < 0
        ? advice + " The JDK makes such calls too, when direct buffers reach MaxDirectMemorySize."
        : advice;
  }

  static String starved(Measurements measured) {
    JvmSettings jvm = measured.jvm();
    double quota = measured.isThrottled() ? measured.quotaCpus() : UNKNOWN;
    long cpus = quota > 0 ? (long) Math.ceil(quota) : jvm.info().cpus();
    String advice =
        quota > 0
            ? Text.format("Raise the container's quota of %.1f CPUs, or drop it.", quota)
            : "The heap's settings are not the cause. Look for other busy processes, a CPU limit, steal time, swapping, a GC log on a slow disk, or a signal or snapshot that froze the process.";
    if (!jvm.isHotSpot()
        || jvm.is(Collector.SERIAL)
        || cpus <= 0
        || jvm.value("ParallelGCThreads", Math.min(8, jvm.info().cpus())) <= cpus) {
      return advice;
    }
    // G1 does not start with more concurrent than parallel threads.
    return advice
        + " -XX:ParallelGCThreads="
        + cpus
        + (jvm.value("ConcGCThreads", 0) > cpus ? " -XX:ConcGCThreads=" + cpus : "")
        + " keeps the workers within the CPUs that they have.";
  }

  String kernel(Measurements measured) {
    JvmSettings jvm = measured.jvm();
    String machine =
        "Check the machine for swapping, and for compaction of transparent huge pages.";
    boolean grows = jvm.value("Xms", jvm.value("InitialHeapSize", 0)) < 0.95 * measured.heapBytes();
    String flags =
        (grows ? " " + plan.initialHeapFlags() : "")
            + (jvm.isOn("AlwaysPreTouch") ? "" : " -XX:+AlwaysPreTouch");
    return !jvm.isHotSpot() || flags.isEmpty() || !plan.fits()
        ? machine
        : "The kernel maps each page of the heap when it is first touched; move that to start-up with"
            + flags
            + ". "
            + machine;
  }

  static String slowSafepoint(JvmSettings jvm, Stop longest) {
    String advice =
        "Look for a thread that copies or fills a huge array, waits for a page of swap or a mapped file, or gets no CPU.";
    if (!jvm.isHotSpot()) {
      return advice;
    }
    // From JDK 10, G1, ZGC and Shenandoah poll in such loops by default.
    String polls = "UseCountedLoopSafepoints";
    if (!jvm.isOn(polls)
        && jvm.isAtLeast(8)
        && (jvm.hasFixedGenerations() || !jvm.isAtLeast(10) || jvm.isOff(polls))) {
      advice =
          "Compiled loops over an int have no safepoint poll in this JVM: add -XX:+"
              + polls
              + (jvm.isAtLeast(10) && jvm.value("LoopStripMiningIter", 0) == 0
                  ? " -XX:LoopStripMiningIter=1000. "
                  : ". ")
              + advice;
    }
    return jvm.isOn("SafepointTimeout")
        ? advice
        : advice
            + " -XX:+SafepointTimeout -XX:SafepointTimeoutDelay="
            + Math.max(1, longest.nanos() / 2_000_000)
            + " logs the late threads.";
  }

  static String vmOperation(String operation) {
    return switch (operation) {
      case "ThreadDump",
          "PrintThreads",
          "FindDeadlocks",
          "GetAllStackTraces",
          "GetThreadListStackTraces" ->
          "A profiler, a monitoring agent, jstack or Thread.getAllStackTraces takes thread dumps. Take them less often, and without locked synchronizers, which need a walk of the heap.";
      case "HeapDumper", "GC_HeapInspection", "HeapWalkOperation", "HeapIterateOperation" ->
          "A heap dump or a class histogram stops the JVM while it walks the heap. Take the JVM out of service first, and keep these out of scheduled jobs.";
      case "RedefineClasses" ->
          "An agent or JFR is redefining classes. Load it at start-up, or narrow what it instruments.";
      case "RevokeBias", "BulkRevokeBias" ->
          "Biased locks are being revoked. -XX:-UseBiasedLocking avoids that.";
      case "Cleanup",
          "no vm operation",
          "ICBufferFull",
          "Deoptimize",
          "DeoptimizeAll",
          "ForceSafepoint",
          "EnableBiasedLocking" ->
          "This is the JVM's own upkeep of locks and compiled code. It takes long only with very many threads or monitors, or when the process gets no CPU.";
      case "" ->
          "The log does not name the operation. Look for thread dumps, a profiler, swapping, or a GC log on a slow disk.";
      default -> "No GC flag helps. Find the tool or agent that requests the operation.";
    };
  }

  static String references(JvmSettings jvm, Commands commands) {
    // It is the default for G1 from JDK 11, and for Parallel from JDK 17.
    String parallel = "ParallelRefProcEnabled";
    boolean off =
        jvm.isOff(parallel)
            || (jvm.isAtLeast(7)
                && !jvm.isAtLeast(jvm.is(Collector.G1) ? 11 : 17)
                && !jvm.isOn(parallel));
    return "Close resources instead of leaving them to finalizers, and bound caches of references. "
        + commands.jcmd("GC.class_histogram", "which kind is numerous")
        + (off && !jvm.is(Collector.SERIAL)
            ? " -XX:+" + parallel + " shares the work among the GC threads."
            : "");
  }

  String longPause(JvmSettings jvm, Stop longest) {
    String concurrent =
        jvm.isHotSpot() && !jvm.isConcurrent() && jvm.isAtLeast(15)
            ? " ZGC does this work while the application runs, given spare heap and CPU."
            : "";
    if (longest.name().contains("Remark")) {
      return "A remark pause processes references and unloads classes: look for many of either."
          + (jvm.is(Collector.CMS) && !jvm.isOn("CMSScavengeBeforeRemark")
              ? " It also scans the young generation, which -XX:+CMSScavengeBeforeRemark empties first."
              : "");
    }
    if (longest.kind() == Kind.FULL) {
      return "A full collection takes time in proportion to the live set."
          + (jvm.hasFixedGenerations() ? " G1 collects the old generation in parts." : concurrent);
    }
    if (longest.kind() != Kind.YOUNG && longest.kind() != Kind.MIXED) {
      return "Look at the phases of the longest pause, which diagnose, replay and describeLongest() print."
          + concurrent;
    }
    if (longest.phase().contains("Ext Root")) {
      return "There are many threads, deep stacks or many classes. Bound the thread pools, and look for leaked class loaders.";
    }
    if (longest.phase().contains("Heap Roots") || longest.phase().endsWith(" RS")) {
      return "Many old objects point to young ones. Write less to large, old arrays and maps."
          + concurrent;
    }
    String advice =
        "A young pause takes time in proportion to what survives it: build large structures in parts, and avoid long linked lists, which one thread copies alone.";
    long goal = longest.nanos() / 4_000_000;
    if (jvm.is(Collector.G1) && !HeapAdvice.fixedYoungFlags(jvm).isEmpty()) {
      advice +=
          " To let G1 meet its pause goal, "
              + HeapAdvice.remove(HeapAdvice.fixedYoungFlags(jvm))
              + ".";
    } else if (jvm.is(Collector.G1)
        && !overhead
        && goal > 0
        && goal < jvm.value("MaxGCPauseMillis", 200)) {
      advice += " -XX:MaxGCPauseMillis=" + goal + " gives shorter and more frequent pauses.";
    }
    return advice + concurrent;
  }
}
