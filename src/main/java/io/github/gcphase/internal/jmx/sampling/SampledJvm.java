package io.github.gcphase.internal.jmx.sampling;

import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs commands in the monitored JVM, and checks it. Each IOException is a reason to refuse. */
final class SampledJvm {
  /** JFR's first start loads several hundred classes and builds its metadata on the heap. */
  private static final long NEEDED_BYTES = 16 << 20;

  /** Shenandoah writes "12M used", and the others "used 12M". */
  private static final String USED = "(?:used |(?=\\d+[BKMG] used))(\\d+)([BKMG])";

  private static final String SHENANDOAH = "-XX:+UseShenandoahGC";
  private static final String JFR_FLAG = "-XX:+FlightRecorder";
  private static final String NO_JFR =
      "the Java runtime that runs gcphase has no JFR (module jdk.jfr)";
  private static final String HISTOGRAMS =
      "; compare class histograms instead (diagnose --leak-suspects TIME --class-histograms)";

  private final Jcmd jcmd;
  private final Engine engine;

  SampledJvm(Jcmd jcmd, Engine engine) {
    this.jcmd = jcmd;
    this.engine = engine;
  }

  String run(String command) throws IOException {
    return jcmd.run(command);
  }

  /** Runs a command that stops the JVM, and tells the findings that its pauses are gcphase's. */
  synchronized String runOwn(String command, String... arguments) throws IOException {
    // JFR writes its file on the calling thread, with a channel that an interrupt would close.
    boolean interrupted = Thread.interrupted();
    engine.send(new Event.OwnOperations(true, engine.now()));
    try {
      return jcmd.run(command, arguments);
    } finally {
      engine.send(new Event.OwnOperations(false, engine.now()));
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  long feature() throws IOException {
    return number("(?m)^JDK (\\d+)", run("VM.version"));
  }

  /** The size above which an object is humongous, or -1. */
  long humongousBytes() throws IOException {
    if (hasFlag("-XX:+UseG1GC")) {
      return number("-XX:G1HeapRegionSize=(\\d+)", run("VM.flags")) / 2;
    }
    return hasFlag(SHENANDOAH) ? 1024 * number(" x (\\d+) ?K regions", run("GC.heap_info")) : -1;
  }

  /**
   * JFR's search overwrites object headers that Shenandoah needs, and can crash it (JDK-8279016).
   */
  boolean canSearchPaths() throws IOException {
    return !hasFlag(SHENANDOAH);
  }

  /**
   * JFR's first start redefines classes. Up to JDK 21 that discards all compiled code, unless an
   * agent that may redefine classes was loaded at the JVM's start, as gcphase's may.
   */
  boolean wouldDiscardCompiledCode() throws IOException {
    String command = run("VM.command_line");
    // JFR sets its flag when it starts.
    boolean started = hasFlag(JFR_FLAG) && !command.contains(JFR_FLAG);
    return feature() < 25
        && !started
        && find("(-XX:StartFlightRecording|-javaagent:[^\\s=]*gcphase[^\\s=/]*\\.jar)", command)
            .isEmpty();
  }

  /**
   * JDK 17 takes "off" for the finest log level, and then prints each JFR command's arguments on
   * the application's standard output. That is so after -Xlog:disable.
   */
  void keepJfrCommandsQuiet() throws IOException {
    if (feature() == 17) {
      String outputs = jcmd.run("VM.log", "list");
      if (outputs.contains("stderr all=off ")
          && find("(#\\d+: .*(all=(?!off)|jfr))", outputs).isEmpty()) {
        String unused = jcmd.run("VM.log", "output=stderr", "what=jfr+dcmd=error");
      }
    }
  }

  /** Returns a line on the allocations that JFR cannot see in this JVM, or empty text. */
  String unseenAllocations() throws IOException {
    // JFR samples when the JVM hands out a TLAB. With this flag C1's code takes its own.
    return feature() == 8
            && !find("FastTLABRefill +:?= (true)", jcmd.run("VM.flags", "-all")).isEmpty()
        ? "Incomplete: on JDK 8, JFR misses most of what C1-compiled code allocates, except with G1 or -XX:-FastTLABRefill.\n"
        : "";
  }

  void requireOldObjectSamples() throws IOException {
    long feature = feature();
    if ((feature >= 21 && hasFlag(SHENANDOAH)) || (feature >= 25 && hasFlag("-XX:+UseZGC"))) {
      throw new IOException(
          "JFR gives no leak samples under this collector on JDK " + feature + HISTOGRAMS);
    }
    if (!hasJfr()) {
      throw new IOException(NO_JFR + HISTOGRAMS);
    }
  }

  void requireSystemGcEvents() throws IOException {
    if (feature() < 17) {
      throw new IOException(
          "JFR has the event jdk.SystemGC from JDK 17, and this is JDK " + feature());
    }
    if (hasFlag("-XX:+DisableExplicitGC")) {
      throw new IOException(
          "with -XX:+DisableExplicitGC, System.gc() does nothing and JFR does not report it");
    }
  }

  void requireHeapNotFull() throws IOException {
    if (engine.isHeapNearlyFull()) {
      throw new IOException("the heap is nearly full");
    }
  }

  void requireRoomForJfr() throws IOException, InterruptedException {
    if (!hasJfr()) {
      throw new IOException(NO_JFR);
    }
    requireHeapNotFull();
    String flags = run("VM.flags");
    long maxHeap = number("-XX:MaxHeapSize=(\\d+)", flags);
    requireFree("heap", maxHeap, heapInUse(maxHeap - NEEDED_BYTES));
    long maxMetaspace = number("-XX:MaxMetaspaceSize=(\\d{1,18})\\b", flags);
    if (maxMetaspace >= 0) {
      // JDK 25 has moved this line from GC.heap_info to VM.metaspace.
      String usage = run("GC.heap_info") + (feature() > 21 ? run("VM.metaspace") : "");
      requireFree("metaspace", maxMetaspace, 1024 * number("Metaspace +used (\\d+)K", usage));
    }
  }

  private static boolean hasJfr() {
    return ModuleLayer.boot().findModule("jdk.jfr").isPresent();
  }

  private boolean hasFlag(String flag) throws IOException {
    return run("VM.flags").contains(flag);
  }

  /** What the last collection left, or else the least use that is seen within a second. */
  private long heapInUse(long enough) throws IOException, InterruptedException {
    for (CompletedCollection collection : engine.read().snapshot().history().reverse()) {
      if (collection.heapAfter() >= 0) {
        return collection.heapAfter();
      }
    }
    long used = heapUsed(run("GC.heap_info"));
    for (int i = 0; i < 10 && used > enough; i++) {
      Thread.sleep(100);
      used = heapUsed(run("GC.heap_info"));
    }
    return used;
  }

  /** Adds up the generations in the output of GC.heap_info. Garbage is included. */
  private static long heapUsed(String heapInfo) {
    return Pattern.compile(USED)
        .matcher(heapInfo.replaceFirst("(?s)Metaspace.*", ""))
        .results()
        .mapToLong(size -> Long.parseLong(size.group(1)) << (10 * "BKMG".indexOf(size.group(2))))
        .sum();
  }

  private static void requireFree(String space, long max, long used) throws IOException {
    if (max >= 0 && max - used < NEEDED_BYTES) {
      throw new IOException(
          "JFR needs " + Text.bytes(NEEDED_BYTES) + " of free " + space + ", and the JVM has less");
    }
  }

  /** Returns the pattern's first group as a number, or -1. */
  static long number(String pattern, String text) {
    String digits = find(pattern, text);
    return digits.isEmpty() ? -1 : Long.parseLong(digits);
  }

  /** Returns the pattern's first group, or empty text. */
  static String find(String pattern, String text) {
    Matcher found = Pattern.compile(pattern).matcher(text);
    return found.find() ? found.group(1) : "";
  }
}
