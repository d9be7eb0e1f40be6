package io.github.gcphase.lives;

import static io.github.gcphase.lives.Deployment.MIB;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Advice for random heaps, containers, collectors and symptoms is safe to paste. */
final class AdviceIT {
  private static final int DEPLOYMENTS = Integer.getInteger("gcphase.deployments", 100);

  @ParameterizedTest
  @MethodSource("io.github.gcphase.testing.Jdk#all")
  void itFitsTheContainerAndStartsTheJdk(Jdk jdk) throws IOException {
    Set<String> started = new HashSet<>();
    for (int seed = 0; seed < DEPLOYMENTS; seed++) {
      SplittableRandom random = new SplittableRandom(1000L * seed + jdk.version());
      Deployment jvm = Deployment.random(jdk, random);
      Set<Symptom> symptoms =
          Arrays.stream(Symptom.values())
              .filter(symptom -> symptom.canOccurUnder(jvm.collector()) && random.nextInt(5) == 0)
              .collect(toCollection(() -> EnumSet.noneOf(Symptom.class)));
      Advice advice = Advice.of(ScriptedJvm.findings(jvm, symptoms));
      String about = jvm + " " + symptoms + " " + advice;
      assertFits(jvm, advice, about);
      // Starting a JVM takes long, so each flag is tried once under each collector.
      List<String> kinds =
          advice.set().stream().map(flag -> jvm.collector() + Advice.name(flag)).toList();
      if (started.addAll(kinds) || (DEPLOYMENTS > 100 && !advice.isEmpty())) {
        assertStarts(jvm, advice, about);
      }
    }
    assertThat(started).hasSizeGreaterThan(15);
  }

  private static void assertFits(Deployment jvm, Advice advice, String about) {
    List<String> names = advice.set().stream().map(Advice::name).toList();
    assertThat(names).as(about).doesNotHaveDuplicates();
    assertThat(names).as(about).noneMatch(name -> name.equals("MaxHeapSize") && !jvm.has(name));

    JvmInfo after = settings(advice.applyTo(jvm.flags()));
    long heap = heap(jvm, after, "Xmx", "MaxRAMPercentage");
    assertThat(heap(jvm, after, "Xms", "InitialRAMPercentage")).as(about).isLessThanOrEqualTo(heap);
    assertThat(after.value("Xmn", 0)).as(about).isLessThan(heap);
    assertThat(after.value("MetaspaceSize", 0))
        .as(about)
        .isLessThanOrEqualTo(after.value("MaxMetaspaceSize", Long.MAX_VALUE));
    assertThat(after.value("G1HeapRegionSize", 0)).as(about).isLessThanOrEqualTo(heap / 64);
    assertThat(heap).as(about).isGreaterThanOrEqualTo(jvm.heap());
    if (jvm.hasCompressedOops()) {
      assertThat(heap).as(about).isLessThan(32_000 * MIB);
    }
    if (heap > jvm.heap() + MIB || names.contains("AlwaysPreTouch")) {
      assertThat(heap + jvm.nonHeap()).as(about).isLessThanOrEqualTo(jvm.memory());
    }
  }

  private static JvmInfo settings(List<String> flags) {
    return new JvmInfo(-1, "", -1, -1, -1, -1, JvmInfo.gcFlags(String.join(" ", flags)));
  }

  private static long heap(Deployment jvm, JvmInfo settings, String size, String percentage) {
    String flag = settings.flag(percentage);
    double percent = flag.isEmpty() ? 0 : Double.parseDouble(flag.replaceAll(".*=", ""));
    return settings.value(size, (long) (jvm.memory() * percent / 100));
  }

  private static void assertStarts(Deployment jvm, Advice advice, String about) throws IOException {
    List<String> command = new ArrayList<>(List.of(jvm.jdk().tool("java")));
    command.add("-XX:MaxRAM=" + jvm.memory());
    command.add("-XX:ActiveProcessorCount=" + jvm.cpus());
    command.addAll(advice.applyTo(jvm.flags()));
    // The heap may be larger than this machine, so it is only reserved.
    command.addAll(List.of("-Xms16m", "-XX:-AlwaysPreTouch", "-version"));
    try (Child java = Child.start(command)) {
      assertThat(java.awaitExit()).as("%s: %s%s", about, java.out(), java.err()).isZero();
    }
  }
}
