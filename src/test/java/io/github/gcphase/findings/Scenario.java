package io.github.gcphase.findings;

import com.google.common.base.Splitter;
import io.github.gcphase.lives.Advice;
import io.github.gcphase.testing.Jdk;
import java.util.List;
import java.util.stream.Stream;

/**
 * A program with the JVM flags that make it sick in one way, or leave it healthy.
 *
 * @param code the finding that it must have; empty for a healthy one
 * @param arguments for {@link Programs}
 */
public record Scenario(String code, String arguments, String flags) {
  /** One for each code, but for {@code CPU_STARVED}, which takes a signal. */
  static final List<Scenario> SICK =
      List.of(
          new Scenario("LIVE_SET_GROWING", "leak 12 12", "-XX:+UseG1GC"),
          new Scenario("HEAP_TOO_SMALL", "level 8 84", "-XX:+UseParallelGC"),
          new Scenario("OUT_OF_MEMORY", "oversize 4 120", "-XX:+UseG1GC"),
          new Scenario("HUMONGOUS_CHURN", "humongous 7 1500", "-XX:+UseG1GC"),
          new Scenario("EVACUATION_FAILURE", "bursts 8 55", "-XX:+UseG1GC"),
          new Scenario("ALLOCATION_STALL", "outrun 6 40", "-XX:+UseZGC"),
          new Scenario("METASPACE_PRESSURE", "classes 8 40", "-XX:+UseParallelGC"),
          new Scenario("EXPLICIT_GC", "explicit 6 30", "-XX:+UseSerialGC"),
          new Scenario("SLOW_SAFEPOINT", "loop 7 0", "-XX:+UseSerialGC -XX:TieredStopAtLevel=4"),
          new Scenario("LONG_VM_OPERATION", "dumps 6 100", "-XX:+UseG1GC"),
          new Scenario("REFERENCE_PROCESSING", "references 8 400", "-XX:+UseG1GC"),
          new Scenario("GC_OVERHEAD", "queue 6 5", "-XX:+UseParallelGC -Xmx400m -Xmn8m"),
          new Scenario(
              "DIRECT_MEMORY_PRESSURE", "direct 8 14", "-XX:+UseG1GC -XX:MaxDirectMemorySize=64m"),
          new Scenario(
              "CODE_CACHE_PRESSURE",
              "code 8 4",
              "-XX:+UseSerialGC -Xbatch -XX:ReservedCodeCacheSize=4m -XX:-UseCodeCacheFlushing"),
          new Scenario(
              "LONG_PAUSE",
              "list 8 160",
              "-XX:+UseG1GC -Xmx1g -Xms1g -Xmn400m -XX:+AlwaysPreTouch"),
          // What a first touch costs depends on the kernel, and on whether it uses huge pages.
          new Scenario("KERNEL_TIME", "copy 8 15", "-XX:+UseSerialGC -Xmx2g -Xms2g -Xmn64m"));

  /** {@link ScenarioRun#freezeInAPause} makes it sick. */
  public static final Scenario FROZEN =
      new Scenario("CPU_STARVED", "list 8 4", "-XX:+UseG1GC -Xmn16m");

  /** Some of the same codes with other causes, or under the other collectors. */
  static final List<Scenario> MORE_SICK =
      List.of(
          new Scenario("LIVE_SET_GROWING", "leak 12 12", "-XX:+UseParallelGC"),
          new Scenario("LIVE_SET_GROWING", "hoard 9 15", "-XX:+UseSerialGC"),
          new Scenario("LIVE_SET_GROWING", "leak 12 12", "-XX:+UseZGC"),
          new Scenario("LIVE_SET_GROWING", "leak 12 12", "-XX:+UseShenandoahGC"),
          new Scenario("LIVE_SET_GROWING", "steps 11 12", "-XX:+UseSerialGC"),
          new Scenario("LIVE_SET_GROWING", "arrays 11 12", "-XX:+UseG1GC"),
          new Scenario("HEAP_TOO_SMALL", "level 8 100", "-XX:+UseG1GC"),
          new Scenario("METASPACE_PRESSURE", "classes 10 40", "-XX:+UseG1GC"),
          new Scenario(
              "METASPACE_PRESSURE", "loaders 10 4", "-XX:+UseG1GC -XX:MaxMetaspaceSize=64m"),
          new Scenario("GC_OVERHEAD", "tomcat-sessions 10 2", "-XX:+UseParallelGC -Xmn4m"),
          new Scenario("GC_OVERHEAD", "tomcat-sessions 10 50", "-XX:+UseParallelGC -Xmx192m"),
          new Scenario(
              "GC_OVERHEAD",
              "turnover 8 30",
              "-XX:+UseG1GC -Xmn6m -XX:+UnlockDiagnosticVMOptions -XX:+VerifyBeforeGC"),
          new Scenario(
              "CODE_CACHE_PRESSURE",
              "recompile 8 4",
              "-XX:+UseSerialGC -Xbatch -XX:ReservedCodeCacheSize=6m"),
          new Scenario("OUT_OF_MEMORY", "locker 8 4", "-XX:+UseG1GC -Xmx80m"));

  /** Programs that look alarming and are not. */
  static final List<Scenario> HEALTHY =
      List.of(
          new Scenario("", "grow 10 65", "-XX:+UseG1GC"),
          new Scenario("", "turnover 10 20", "-XX:+UseSerialGC -Xms16m"),
          new Scenario("", "database 10 50000", "-XX:+UseG1GC"),
          new Scenario("", "tomcat 10 30", "-XX:+UseSerialGC -Xms16m"),
          new Scenario("", "tomcat 10 30", "-XX:+UseG1GC"),
          new Scenario("", "humongous 8 4", "-XX:+UseG1GC"),
          new Scenario("", "grow 10 65", "-XX:+UseZGC -Xmx160m"),
          new Scenario("", "grow 10 65", "-XX:+UseShenandoahGC -Xmx160m"),
          new Scenario("", "sawtooth 10 60", "-XX:+UseG1GC"),
          new Scenario("", "sawtooth 10 60", "-XX:+UseParallelGC"),
          new Scenario("", "turnover 10 30", "-XX:+UseParallelGC -Xmx96m"),
          new Scenario("", "explicit 4 1000", "-XX:+UseG1GC"),
          new Scenario("", "idle 3 0", "-XX:+UseG1GC"));

  static List<Scenario> all() {
    return Stream.of(SICK, List.of(FROZEN), MORE_SICK, HEALTHY).flatMap(List::stream).toList();
  }

  public static List<Scenario> on(Jdk jdk) {
    return all().stream().filter(scenario -> scenario.canRunOn(jdk)).toList();
  }

  static Scenario sick(String code) {
    return SICK.stream().filter(scenario -> scenario.code.equals(code)).findFirst().orElseThrow();
  }

  /** From JDK 20 the collector frees compiled code, and from JDK 22 G1 has no GCLocker. */
  boolean canRunOn(Jdk jdk) {
    return arguments.startsWith("recompile")
        ? jdk.version() >= 20
        : !arguments.startsWith("locker") || jdk.version() < 22;
  }

  /** The same program, running until it is stopped. */
  public Scenario endless() {
    return lasting(600);
  }

  public Scenario lasting(long seconds) {
    return new Scenario(code, arguments.replaceFirst(" \\d+", " " + seconds), flags);
  }

  public Scenario following(Advice advice) {
    List<String> applied = advice.applyTo(Splitter.on(' ').splitToList(flags));
    return new Scenario(code, arguments, String.join(" ", applied));
  }

  @Override
  public String toString() {
    return (code.isEmpty() ? "healthy" : code) + ": " + arguments + " " + flags;
  }
}
