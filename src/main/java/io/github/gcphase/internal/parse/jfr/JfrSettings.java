package io.github.gcphase.internal.parse.jfr;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.base.Strings;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.JvmInfo;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;

/** The facts about the JVM, which JFR repeats at the start of each chunk. */
final class JfrSettings {
  private static final Pattern VERSION = Pattern.compile(" JRE .*?\\((\\d[\\w.+-]{0,40})");

  Collector collector = Collector.UNKNOWN;
  boolean generationalZgc;

  /** The container's CPU quota in processors, or -1. */
  double quotaCpus = UNKNOWN;

  /** The options as the user gave them. The flag events would add those that the JVM chose. */
  private String options = "";

  private boolean compressedOops;
  private long pid = UNKNOWN;
  private String version = "";
  private long maxHeapBytes = UNKNOWN;
  private long regionBytes = UNKNOWN;
  private long cpus = UNKNOWN;
  private long memoryBytes = UNKNOWN;

  void add(String type, RecordedEvent event) {
    switch (type) {
      case "jdk.JVMInformation" -> {
        Matcher found = VERSION.matcher(event.getString("jvmVersion"));
        version = found.find() ? found.group(1) : "";
        options = Strings.nullToEmpty(event.getString("jvmArguments"));
        pid = event.hasField("pid") ? event.getLong("pid") : UNKNOWN;
      }
      case "jdk.GCConfiguration" -> collector(event.getString("oldCollector"));
      case "jdk.GCHeapConfiguration" -> {
        maxHeapBytes = event.getLong("maxSize");
        compressedOops = event.getBoolean("usesCompressedOops");
      }
      case "jdk.CPUInformation" -> cpus = least(cpus, event.getLong("hwThreads"));
      case "jdk.PhysicalMemory" -> memoryBytes = least(memoryBytes, event.getLong("totalSize"));
      case "jdk.ContainerConfiguration" -> {
        cpus = least(cpus, event.getLong("effectiveCpuCount"));
        memoryBytes = least(memoryBytes, event.getLong("memoryLimit"));
        long quota = event.getLong("cpuQuota");
        quotaCpus = quota > 0 ? (double) quota / event.getLong("cpuSlicePeriod") : UNKNOWN;
      }
      case "jdk.UnsignedLongFlag" -> {
        if (event.getString("name").equals("G1HeapRegionSize")) {
          regionBytes = least(UNKNOWN, event.getLong("value"));
        }
      }
      default -> {}
    }
  }

  /** Takes JFR's name for the collector of a generation. */
  void collector(String name) {
    generationalZgc |= name.startsWith("ZGC ");
    collector =
        switch (name.replaceFirst("^(G1|Z|Parallel).*", "$1")) {
          case "G1" -> Collector.G1;
          case "Z" -> Collector.ZGC;
          case "Parallel" -> Collector.PARALLEL;
          case "Shenandoah" -> Collector.SHENANDOAH;
          case "ConcurrentMarkSweep" -> Collector.CMS;
          // Other collectors also use Serial's full collection.
          case "SerialOld", "DefNew" ->
              collector == Collector.UNKNOWN ? Collector.SERIAL : collector;
          default -> collector;
        };
  }

  JvmInfo info() {
    return new JvmInfo(
        pid,
        version,
        maxHeapBytes,
        regionBytes,
        cpus,
        memoryBytes,
        JvmInfo.gcFlags(options + (compressedOops ? " -XX:+UseCompressedOops" : "")));
  }

  /** JFR records -1 for no limit. */
  private static long least(long known, long limit) {
    return limit > 0 && (known < 0 || limit < known) ? limit : known;
  }
}
