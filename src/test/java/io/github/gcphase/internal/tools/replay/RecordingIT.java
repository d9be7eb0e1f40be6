package io.github.gcphase.internal.tools.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.compare.Comparison;
import io.github.gcphase.internal.tools.compare.ComparisonPrinter;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import io.github.gcphase.internal.tools.sources.SourceReader;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** JFR recordings with the JDK's default settings, against the same JVM's GC log. */
class RecordingIT {
  /** Whether these alert in so short a run depends on the machine's load. */
  private static final String OF_THE_MACHINE =
      "CPU_STARVED|KERNEL_TIME|SLOW_SAFEPOINT|LONG_VM_OPERATION|LONG_PAUSE|GC_OVERHEAD|ALLOCATION_STALL";

  @TempDir Path dir;

  /** Each collector on the newest JDK, and G1 and Serial on the oldest. */
  static Stream<Setup> setups() {
    List<Jdk> jdks = Jdk.hosts();
    return Setup.all().stream()
        .filter(s -> s.flags().size() == 1)
        .filter(
            s ->
                s.jdk().equals(Iterables.getLast(jdks))
                    || (s.jdk().equals(jdks.get(0)) && s.collector().matches("G1|Serial")));
  }

  @ParameterizedTest
  @MethodSource("setups")
  void aRecordingHasThePausesAndFindingsOfTheLog(Setup setup) throws IOException {
    Witness witness = new Witness(dir.resolve("gc.log"));
    Path file = dir.resolve("app.jfr");
    try (Host host =
        Host.start(setup.command(witness.flag(), "-XX:StartFlightRecording=filename=" + file))) {
      host.run("keep 30", "churn 150", "drop-arrays 50", "gc 25");
      host.begin("exit 0");
      host.child().awaitExit();
    }
    JvmHistory recording = read(file);
    JvmHistory log = read(witness.file());

    // The recording starts after the JVM, perhaps during a cycle, and ends before it.
    List<CollectionSummary> all = Logs.collections(recording.bean());
    long first = all.get(0).gcId() + 1;
    long last = Iterables.getLast(all).gcId();
    Predicate<CollectionSummary> inBoth = c -> c.gcId() >= first && c.gcId() < last;
    List<CollectionSummary> recorded = all.stream().filter(inBoth).toList();
    List<CollectionSummary> logged = new ArrayList<>(Logs.collections(log.bean()));
    logged.removeIf(inBoth.negate());
    if (setup.collector().equals("Serial") && setup.jdk().version() < 25) {
      // With no room to promote, it logs a young pause that does nothing, which JFR leaves out.
      Predicate<CollectionSummary> idle =
          c -> c.kind().equals("YOUNG") && c.heapAfterBytes() == c.heapBeforeBytes();
      logged.removeIf(idle.and(c -> recorded.stream().noneMatch(r -> r.gcId() == c.gcId())));
    }
    assertThat(recorded).hasSizeGreaterThan(22);
    assertThat(recorded)
        .map(RecordingIT::identity)
        .containsExactlyInAnyOrderElementsOf(logged.stream().map(RecordingIT::identity).toList());
    // JFR and the log read the clock apart, and the thread can lose the CPU in between.
    double[] differences = new double[recorded.size()];
    for (int i = 0; i < differences.length; i++) {
      long id = recorded.get(i).gcId();
      differences[i] =
          recorded.get(i).pauseMillis()
              - Witness.total(witness.pauses().stream().filter(p -> p.gcId() == id).toList());
    }
    Arrays.sort(differences);
    assertThat(differences[differences.length / 2]).isCloseTo(0, within(0.5));
    assertThat(alerts(recording)).isEqualTo(alerts(log));
    if (recording.bean().getFullCollectionCount() >= 25) {
      assertThat(alerts(recording)).contains("EXPLICIT_GC");
    }
    assertThat(recording.bean().getStatus()).startsWith("OK");
    // JFR counts the copying during a scan as part of that scan.
    assertThat(recording.timeline().pausePhases())
        .noneMatch(phase -> phase.key().endsWith(".scan_heap_roots"));

    assertThat(recording.timeline().jvm().flags())
        .filteredOn(flag -> !flag.equals("-XX:+UseCompressedOops"))
        .containsExactlyInAnyOrderElementsOf(Iterables.concat(List.of("-Xmx128m"), setup.flags()));
    assertThat(ComparisonPrinter.lines(Comparison.of(List.of(recording), List.of(log))))
        .noneMatch(line -> line.matches("Settings that differ|.*other safepoints .*worse.*"));
  }

  @Test
  void aRepositoryGivesAllThatWasFlushedBeforeAKill() throws IOException {
    Witness witness = new Witness(dir.resolve("gc.log"));
    Path repository = Files.createDirectory(dir.resolve("repository"));
    List<String> flags =
        List.of(
            witness.flag(),
            "-XX:StartFlightRecording",
            "-XX:FlightRecorderOptions=repository=" + repository);
    Path dump = dir.resolve("dump.jfr");
    try (Host host = Host.start(Jdk.current(), flags)) {
      host.run("gc 3");
      // A dump finishes the chunk, and starts the next.
      String pid = Long.toString(host.child().pid());
      try (Child jcmd =
          Child.start(List.of(Jdk.current().tool("jcmd"), pid, "JFR.dump", "filename=" + dump))) {
        assertThat(jcmd.awaitExit()).isZero();
      }
      host.run("gc 4");
      Await.until("JFR flushes", () -> read(repository).bean().getFullCollectionCount() == 7);
      host.child().process().destroyForcibly().onExit().join();
    }
    JvmHistory killed = read(repository);
    assertThat(fullIds(killed.bean())).hasSize(7).isEqualTo(fullIds(read(witness.file()).bean()));
    assertThat(killed.notes()).anyMatch(note -> note.startsWith("The JVM did not finish"));
    // The dump's chunk is also in the repository.
    assertThat(fullIds(Logs.replay(List.of(dump, repository)).bean())).hasSize(7);

    Path last;
    try (Stream<Path> files = Files.walk(repository)) {
      last = files.filter(Files::isRegularFile).max(Path::compareTo).orElseThrow();
    }
    Files.write(last, Arrays.copyOf(Files.readAllBytes(last), 5000));
    GcPhaseMXBean cut = read(repository).bean();
    assertThat(fullIds(cut)).hasSize(3);
    assertThat(cut.getStatus()).startsWith("DEGRADED").contains(last.getFileName().toString());
  }

  private static JvmHistory read(Path source) throws IOException {
    // Each full collection reaches this threshold, so that a short run has a finding.
    Duration threshold = Duration.ofMillis(1);
    PrintWriter err = new PrintWriter(Writer.nullWriter());
    List<String> sources = List.of(source.toString());
    return JvmHistory.of(
        Iterables.getOnlyElement(
            Replay.read(sources, SourceReader.WHOLE_LOG, threshold, TimeRange.ALL, err)));
  }

  private static String identity(CollectionSummary collection) {
    return collection.gcId() + " " + collection.kind() + " " + collection.pauseCount();
  }

  private static List<String> alerts(JvmHistory jvm) {
    return jvm.findings().stream()
        .filter(finding -> !finding.severity().equals("INFO"))
        .map(Finding::code)
        .filter(code -> !code.matches(OF_THE_MACHINE))
        .toList();
  }

  private static List<Long> fullIds(GcPhaseMXBean bean) {
    return Logs.collections(bean).stream()
        .filter(collection -> collection.kind().equals("FULL"))
        .map(CollectionSummary::gcId)
        .toList();
  }
}
