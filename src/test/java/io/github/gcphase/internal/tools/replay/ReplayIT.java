package io.github.gcphase.internal.tools.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.record.RecordJson;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReplayIT {
  private static final String G1 = Logs.FOLDER.resolve("g1-17.log").toString();
  private static final String DEBUG = "gc*,gc+phases=debug,gc+phases+start=debug,safepoint";

  /**
   * Live, allocation and other safepoints count from the agent's start and not from the JVM's. No
   * log has the flags or the cgroup, and findings need timestamps. The agent also reads the
   * metaspace between collections.
   */
  private static final Predicate<String> TOTALS =
      Pattern.compile(
              "Recent.*|Status|TotalAllocatedBytes|.*OtherSafepoint.*|GcFlags|.*Cpu.*|.*Finding.*|Metaspace.*")
          .asMatchPredicate()
          .negate();

  private static final Predicate<String> COUNTS =
      Pattern.compile("(|Full)CollectionCount|PauseCount|(Total|Longest)PauseMillis")
          .asMatchPredicate();

  @TempDir Path dir;

  /** Every collector of the newest JDK, and G1 of the others. */
  static Stream<Setup> setups() {
    List<Jdk> jdks = Jdk.hosts();
    return Setup.all().stream()
        .filter(s -> s.collector().equals("G1") || s.jdk().equals(jdks.get(jdks.size() - 1)));
  }

  @ParameterizedTest
  @MethodSource("setups")
  void aJvmsLogsGiveWhatItsAgentReported(Setup setup) throws Exception {
    ProcessBuilder command =
        setup.command(
            Host.agent(),
            // Room for the agent's start, so that no collection comes before it.
            "-Xms400m",
            "-Xmx400m",
            xlog(DEBUG, "dated", "time,pid,level,tags:filecount=0"),
            xlog(DEBUG, "bare", "none:filecount=0"),
            xlog(DEBUG, "rotated", "uptimenanos,tags:filecount=999,filesize=30K"),
            xlog(
                setup.collector().equals("ZGC") ? "gc,gc+phases" : "gc",
                "plain",
                "uptime:filecount=0"));
    // Generational Shenandoah would collect at once with a young generation this small.
    if (!setup.collector().equals("Shenandoah")) {
      command.command().add(1, "-Xmn40m");
    }
    try (Host host = Host.start(command)) {
      host.run("await-bean");
      GcPhaseMXBean live = host.bean();
      host.run("churn 150", "drop-arrays 3", "gc");
      Await.untilAsserted(
          () -> {
            String totals = Logs.attributes(live, TOTALS);
            List<String> trees = Logs.trees(live);
            long metaspace = live.getMetaspaceUsedBytes();
            for (String log : List.of("dated", "bare", "rotated")) {
              GcPhaseMXBean replayed = replay(log);
              assertThat(Logs.attributes(replayed, TOTALS)).as(log).isEqualTo(totals);
              assertThat(replayed.getMetaspaceUsedBytes())
                  .isBetween(1L << 20, metaspace + (1 << 20));
              assertThat(Logs.trees(replayed)).as(log).endsWith(trees.toArray(String[]::new));
            }
            assertThat(Logs.attributes(replay("plain"), COUNTS))
                .isEqualTo(Logs.attributes(live, COUNTS));
          });
    }
  }

  @Test
  void printsASummary() throws IOException {
    try (Child replay = Child.gcphase("replay", G1)) {
      assertThat(replay.awaitExit()).isZero();
      assertThat(replay.err()).isEmpty();
      assertThat(replay.out().replaceAll(" +", " "))
          .contains(
              "Paused 117.881 ms", "p99 65.2", "Object Copy", "GC(0) YOUNG", "Humongous objects")
          .contains("Full collections 1");
    }
  }

  @Test
  void readsGzipFromStandardInputAndPrintsTheAttributes() throws IOException {
    try (Child replay = Child.gcphase("replay", "--json")) {
      try (OutputStream in = replay.process().getOutputStream()) {
        in.write(Logs.gzip(Logs.text("openj9-gencon.xml")));
      }
      assertThat(replay.awaitExit()).isZero();
      JsonObject json = JsonParser.parseString(replay.out()).getAsJsonObject();
      assertThat(json.keySet()).isEqualTo(RecordJson.attributes(Logs.bean("g1-17.log")).keySet());
      assertThat(json.get("TotalPauseMillis").getAsDouble()).isEqualTo(38.875);
    }
  }

  @Test
  void printsALineOfJsonForEachJvmInTheRange() throws IOException {
    String pods = Logs.SAVED.resolve("two-pods.log").toString();
    try (Child replay = Child.gcphase("replay", "--json", "--from", "19:03", "--to", "9s", pods)) {
      assertThat(replay.awaitExit()).as(replay.err()).isZero();
      assertThat(replay.out().lines().map(line -> JsonParser.parseString(line).getAsJsonObject()))
          .map(json -> json.get("jvm").getAsString() + " " + json.get("PauseCount"))
          .containsExactly(pods + " (pod/shop-0/app) 4", pods + " (pod/shop-1/app) 6");
    }
  }

  @Test
  void memoryDoesNotGrowWithAnExportThatIsNewestFirst() throws IOException {
    int pauses = 60_000;
    Path file = dir.resolve("export.json");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("[");
      WrittenLog log = new WrittenLog(WrittenLog.Style.UPTIME, 0, 5);
      for (String line : Lists.reverse(log.lines(0, pauses))) {
        out.write("{\"line\":\"" + line.strip() + "\",\"id\":\"" + "x".repeat(400) + "\"},");
      }
      out.write("{}]");
    }
    try (Child replay = inSmallHeap("-Xmx24m", file.toString())) {
      assertThat(replay.awaitExit()).as(replay.err()).isZero();
      assertThat(replay.out()).contains("\"PauseCount\":" + pauses + ",", "read in reverse");
    }
  }

  @Test
  void refusesWhatIsNotALog() throws IOException {
    try (Child replay = Child.gcphase("replay", "--json", "pom.xml")) {
      assertThat(replay.awaitExit()).isEqualTo(1);
      assertThat(replay.out()).isEmpty();
      assertThat(replay.err()).startsWith("gcphase: pom.xml is not a GC log").hasLineCount(1);
    }
  }

  @Test
  void servesTheBeansOfALogThatEndsInAPause() throws Exception {
    String log = Logs.text("g1-17.log");
    Path cut =
        Files.writeString(dir.resolve("cut.log"), log.substring(0, log.indexOf("GC(3) Phase 2")));
    int port = Child.freePort();
    try (Child replay = Child.gcphase("replay", "--port", Integer.toString(port), cut.toString())) {
      replay.awaitOut("The log ends during Pause Full");
      Await.until("it serves", () -> replay.err().contains("Serving the replay at "));
      try (JMXConnector connector = Host.connect(port)) {
        MBeanServerConnection server = connector.getMBeanServerConnection();
        GcPhaseMXBean bean = JMX.newMXBeanProxy(server, Host.name(), GcPhaseMXBean.class);
        assertThat(bean.getState()).isEqualTo(GcState.IDLE);
        assertThat(bean.recentCollections(10)).hasSize(3);
        assertThat(
                server.getAttribute(new ObjectName("gcphase:type=Phase,name=young"), "TotalMillis"))
            .isEqualTo(80.125);
      }
    }
  }

  @Test
  void memoryDoesNotGrowWithTheLog() throws IOException {
    String log = "\n" + Files.readString(Path.of(G1));
    int runs = 2500;
    try (Child replay = inSmallHeap("-Xmx16m", "-")) {
      try (OutputStream in = replay.process().getOutputStream()) {
        for (int i = 0; i < runs; i++) {
          in.write(log.replace("\n[", "\n[" + (i + 1)).getBytes(UTF_8));
        }
      }
      assertThat(replay.awaitExit()).as(replay.err()).isZero();
      assertThat(replay.out())
          .contains("\"PauseCount\":" + runs * new Witness(Path.of(G1)).pauses().size() + ",");
    }
  }

  private static Child inSmallHeap(String heap, String source) throws IOException {
    List<String> java =
        List.of(Jdk.current().tool("java"), heap, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    List<String> replay = List.of("-jar", Child.JAR, "replay", "--json", source);
    return Child.start(Stream.concat(java.stream(), replay.stream()).toList());
  }

  private String xlog(String selection, String name, String more) {
    return "-Xlog:" + selection + ":file=" + dir.resolve(name) + ":" + more;
  }

  private GcPhaseMXBean replay(String name) throws IOException {
    try (Stream<Path> files = Files.list(dir)) {
      return Logs.replay(files.filter(f -> f.getFileName().toString().startsWith(name)).toList())
          .bean();
    }
  }
}
