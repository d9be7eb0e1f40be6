package io.github.gcphase.internal.source.remote;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.parse.perfdata.GcCounters;
import io.github.gcphase.internal.source.cgroup.Cgroup;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import io.github.gcphase.internal.source.vmlog.VmFlags;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Emits the target's version, flags, limits and uptime, as the agent does for its own JVM. */
final class TargetFacts {
  private static final Pattern VERSION = Pattern.compile("(?m)^(.+) version (\\S+)$");
  private static final Pattern ARGUMENTS = Pattern.compile("(?m)^jvm_args: (.*)$");

  /** The JVM cuts a counter's text to this length, which may be in the middle of a number. */
  private static final int MAX_COUNTER_TEXT = 1024;

  private static final List<String> PROPERTIES =
      List.of(
          "java.version",
          "java.vm.info",
          "java.vm.name",
          "java.vm.vendor",
          "java.vm.version",
          "java.vm.specification.name",
          "java.vm.specification.vendor",
          "java.vm.specification.version");

  private final TargetProcess target;
  private final TargetCounters counters;
  private final Cgroup cgroup;
  private final TargetMemory memory;
  private final Consumer<Event> sink;
  private final Map<String, String> properties = new ConcurrentHashMap<>();
  private final long startEpochMillis;
  private volatile double quotaCpus = UNKNOWN;
  private volatile long maxMetaspaceBytes = UNKNOWN;

  TargetFacts(TargetProcess target, TargetCounters counters, Consumer<Event> sink) {
    this.target = target;
    this.counters = counters;
    this.sink = sink;
    cgroup = new Cgroup(ProcFs.path(target.pid(), "").toFile());
    memory = new TargetMemory(cgroup, counters.gc(), sink);
    for (String key : PROPERTIES) {
      String value = counters.text("java.property." + key);
      if (!value.isEmpty()) {
        properties.put(key, value);
      }
    }
    long created = counters.number("sun.rt.createVmBeginTime");
    startEpochMillis =
        created > 0 ? created : target.start().map(Instant::toEpochMilli).orElse(UNKNOWN);
  }

  /** The system properties that name the JVM's release. Others may hold secrets. */
  Map<String, String> properties() {
    return Map.copyOf(properties);
  }

  long startEpochMillis() {
    return startEpochMillis;
  }

  /** Emits what is known with no attach. */
  void emitInitial(long now) {
    if (startEpochMillis > 0) {
      long uptimeMillis = Math.max(0, System.currentTimeMillis() - startEpochMillis);
      sink.accept(new Event.Uptime(now, MILLISECONDS.toNanos(uptimeMillis)));
    }
    sampleCpu(now);
    String arguments = counters.text("java.rt.vmArgs");
    GcCounters gc = counters.gc();
    if (arguments.length() >= MAX_COUNTER_TEXT) {
      // The counter begins with the flags from JAVA_TOOL_OPTIONS, which the command line lacks.
      arguments =
          arguments.substring(0, arguments.lastIndexOf(' ') + 1)
              + String.join(" ", JavaProcesses.jvmOptions(target.pid()));
    }
    emit(arguments, gc == null ? UNKNOWN : gc.maxHeapBytes());
  }

  /** Emits what needs an attach. It blocks during a pause. */
  void emitAttached(Jcmd jcmd, VmFlags flags) throws IOException {
    if (properties.isEmpty()) {
      Matcher version = VERSION.matcher(jcmd.run("VM.version"));
      if (version.find()) {
        properties.put("java.vm.name", version.group(1));
        properties.put("java.vm.version", version.group(2));
      }
    }
    // The options that the user gave. VM.flags would add those that the JVM chose itself.
    Matcher arguments = ARGUMENTS.matcher(jcmd.run("VM.command_line"));
    emit(flags.withCompressedOops(arguments.find() ? arguments.group(1) : ""), UNKNOWN);
    sink.accept(new Event.Jvm(flags.heapSizes()));
  }

  /** Emits the memory areas' use, unless it did so a moment ago. */
  void sampleMemory(long now) {
    memory.sample(now, maxMetaspaceBytes);
  }

  /** Reads the figures that need an attach. It blocks during a pause. */
  void sampleAttached(Jcmd jcmd) throws IOException {
    memory.readCodeCache(jcmd);
  }

  /** Returns -1 if there is no limit. */
  long maxMetaspaceBytes() {
    return maxMetaspaceBytes;
  }

  /** Emits the cgroup's quota and throttling, unless it did so a moment ago. */
  void sampleCpu(long now) {
    cgroup.sampleCpu(
        now,
        event -> {
          if (event instanceof Event.CpuQuota quota) {
            quotaCpus = quota.cpus();
          }
          sink.accept(event);
        });
  }

  private void emit(String arguments, long maxHeapBytes) {
    // JDK 8's java.vm.version is HotSpot's own, such as 25.412-b08.
    String release = properties.getOrDefault("java.version", "");
    String version =
        release.startsWith("1.") ? release : properties.getOrDefault("java.vm.version", "");
    List<String> flags = JvmInfo.gcFlags(arguments);
    JvmInfo given =
        new JvmInfo(
            target.pid(), version, maxHeapBytes, UNKNOWN, UNKNOWN, cgroup.memoryBytes(), flags);
    maxMetaspaceBytes = given.value("MaxMetaspaceSize", UNKNOWN);
    JvmInfo cpus = new JvmInfo(UNKNOWN, "", UNKNOWN, UNKNOWN, processors(given), UNKNOWN, flags);
    sink.accept(new Event.Jvm(given.merge(cpus)));
  }

  /** Follows HotSpot's rule for {@code availableProcessors}, which no counter holds. */
  private long processors(JvmInfo jvm) {
    long given = jvm.value("ActiveProcessorCount", 0);
    if (given > 0) {
      return given;
    }
    return quotaCpus < 0 || jvm.flags().contains("-XX:-UseContainerSupport")
        ? target.allowedCpus()
        : Math.min(target.allowedCpus(), (long) Math.ceil(quotaCpus));
  }
}
