package io.github.gcphase.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A collector on a JDK. */
public record Setup(Jdk jdk, String collector, List<String> flags) {
  /** Every collector of every JDK that can load the jar. */
  public static List<Setup> all() {
    List<Setup> setups = new ArrayList<>();
    for (Jdk jdk : Jdk.hosts()) {
      setups.add(new Setup(jdk, "G1", List.of("-XX:+UseG1GC")));
      setups.add(new Setup(jdk, "Parallel", List.of("-XX:+UseParallelGC")));
      setups.add(new Setup(jdk, "Serial", List.of("-XX:+UseSerialGC")));
      setups.add(new Setup(jdk, "ZGC", List.of("-XX:+UseZGC")));
      if (jdk.version() == 21 || jdk.version() == 22) {
        setups.add(new Setup(jdk, "ZGC", List.of("-XX:+UseZGC", "-XX:+ZGenerational")));
      }
      if (hasShenandoah(jdk)) {
        setups.add(new Setup(jdk, "Shenandoah", List.of("-XX:+UseShenandoahGC")));
        // Passive mode has no concurrent cycles, so it degenerates for certain.
        setups.add(
            new Setup(
                jdk,
                "Shenandoah",
                List.of(
                    "-XX:+UseShenandoahGC",
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:ShenandoahGCMode=passive")));
        if (jdk.version() >= 25) {
          setups.add(
              new Setup(
                  jdk,
                  "Shenandoah",
                  List.of("-XX:+UseShenandoahGC", "-XX:ShenandoahGCMode=generational")));
        }
      }
    }
    return setups;
  }

  /** The command for a workload with these further flags. */
  public ProcessBuilder command(String... more) {
    return Host.command(
        jdk, Stream.concat(flags.stream(), Stream.of(more)).toList(), Workload.class);
  }

  /** Oracle's builds leave it out. */
  private static boolean hasShenandoah(Jdk jdk) {
    try {
      return !Files.readString(jdk.home().resolve("release")).contains("IMPLEMENTOR=\"Oracle");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return jdk + " " + flags.get(flags.size() - 1);
  }
}
