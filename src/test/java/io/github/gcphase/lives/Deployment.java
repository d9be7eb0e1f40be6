package io.github.gcphase.lives;

import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.testing.Jdk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A JVM in a container, with flags as operators write them. Sizes are in bytes.
 *
 * @param nonHeap what the process holds outside the heap
 */
record Deployment(
    Jdk jdk, Gc collector, long heap, long memory, long nonHeap, int cpus, List<String> flags) {
  static final long MIB = 1 << 20;
  static final long MAX_METASPACE = 160 * MIB;
  static final long MAX_DIRECT = 64 * MIB;
  static final long CODE_CACHE = 48 * MIB;

  /** Many are near the 32 GiB at which compressed oops end. */
  private static final long[] HEAP_MIB = {
    64, 128, 400, 1024, 3072, 8192, 16_384, 20_480, 26_624, 30_720, 31_744, 49_152, 102_400
  };

  static Deployment random(Jdk jdk, SplittableRandom random) {
    List<Gc> collectors =
        Arrays.stream(Gc.values()).filter(gc -> !gc.flags(jdk.version()).isEmpty()).toList();
    Gc collector = collectors.get(random.nextInt(collectors.size()));
    long heapMib = HEAP_MIB[random.nextInt(HEAP_MIB.length)];
    long nonHeap = (random.nextLong(300, 500) + heapMib / 25) * MIB;
    // From a container that a full heap would overflow to one with ample room.
    double room = new double[] {0.95, 1.02, 1.15, 1.5, 4}[random.nextInt(5)];
    long memory = (long) ((heapMib * MIB + nonHeap) * room) / MIB * MIB;

    List<String> flags = new ArrayList<>(collector.flags(jdk.version()));
    long heap = heapMib * MIB;
    switch (random.nextInt(5)) {
      case 0, 1 -> {
        long percent = 100 * heap / memory;
        heap = memory * percent / 100 / MIB * MIB;
        flags.add("-XX:MaxRAMPercentage=" + percent + ".0");
      }
      case 2 -> flags.addAll(List.of("-Xms" + heapMib + "m", "-Xmx" + heapMib + "m"));
      // A start script's default, and then the operator's own value.
      case 3 -> flags.addAll(List.of("-Xmx32m", "-Xmx" + heapMib + "m"));
      default -> flags.add("-Xmx" + heapMib + "m");
    }
    int cpus = 1 << random.nextInt(5);
    List<String> optional =
        List.of(
            "-XX:MaxMetaspaceSize=" + MAX_METASPACE / MIB + "m",
            "-XX:MaxDirectMemorySize=" + MAX_DIRECT / MIB + "m",
            "-XX:ReservedCodeCacheSize=" + CODE_CACHE / MIB + "m",
            "-XX:ParallelGCThreads=" + 4 * cpus);
    optional.stream().filter(flag -> random.nextInt(3) == 0).forEach(flags::add);
    if (collector.compareTo(Gc.G1) <= 0 && random.nextInt(3) == 0) {
      flags.add("-Xmn" + Math.max(4, heap / MIB / 50) + "m");
    }
    return new Deployment(jdk, collector, heap, memory, nonHeap, cpus, List.copyOf(flags));
  }

  boolean has(String name) {
    return flags.stream().anyMatch(flag -> Advice.name(flag).equals(name));
  }

  boolean isZgc() {
    return collector == Gc.ZGC || collector == Gc.GEN_ZGC;
  }

  boolean hasCompressedOops() {
    return heap < 32_000 * MIB && !isZgc();
  }

  long region() {
    return Math.max(MIB, Math.min(32 * MIB, Long.highestOneBit(heap / 1024 - 1)));
  }

  /** What the agent reports of it. */
  JvmInfo info() {
    String oops = hasCompressedOops() ? " -XX:+UseCompressedOops" : "";
    return new JvmInfo(
        4467,
        jdk.version() == 8 ? "1.8.0_412" : jdk.version() + ".0.1",
        heap,
        collector == Gc.G1 ? region() : -1,
        cpus,
        memory,
        JvmInfo.gcFlags(String.join(" ", flags) + oops));
  }

  @Override
  public String toString() {
    return String.format(
        "%s %s in %d MiB with %d CPUs and %d MiB outside the heap",
        jdk, flags, memory / MIB, cpus, nonHeap / MIB);
  }
}
