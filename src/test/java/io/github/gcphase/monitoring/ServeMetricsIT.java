package io.github.gcphase.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.management.JMX;
import javax.management.remote.JMXConnector;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve --metrics-port} beside the JMX exporter, promtool and a Prometheus server. */
@Tag("clients")
class ServeMetricsIT {
  private static final String UP = "gcphase_target_up";
  private static final String ENDINGS = "gcphase_full_heap_endings_total";

  @TempDir Path dir;

  @Test
  void itGivesWhatTheExporterGivesAndSaysWhenTheTargetIsDown() throws Exception {
    Path pidFile = dir.resolve("app.pid");
    int metrics = Child.freePort();
    int jmx = Child.freePort();
    int exported = Child.freePort();
    int queries = Child.freePort();
    try (Child serve =
            Child.gcphase(
                "serve",
                "--pid-file=" + pidFile,
                "--port=" + jmx,
                "--metrics-port=" + metrics,
                "pauseThreshold=1ms");
        Child prometheus = prometheus(queries, metrics);
        Child exporter = exporter(exported, jmx);
        Host host = Host.start(Jdk.current(), List.of("-XX:+ExitOnOutOfMemoryError"))) {
      serve.awaitOut("Metrics at http://127.0.0.1:" + metrics + "/metrics");
      assertThat(samples(lint(Http.get(metrics, "/metrics"))))
          .isEqualTo(Map.of(UP, 0.0, ENDINGS, 0.0));

      Files.writeString(pidFile, Long.toString(host.child().pid()));
      serve.awaitOut("OK: perf counters and the GC log");
      host.run("keep 30", "young 1", "gc 20");
      // The beans of new phases appear one by one, and a scrape may fall between two.
      Await.untilAsserted(
          () ->
              assertThat(samples(Http.get(metrics, "/metrics")).keySet())
                  .contains("gcphase_phase_runs_total{phase=\"full\"}")
                  .isEqualTo(samples(Http.get(exported, "/metrics")).keySet()));
      Map<String, Double> ours = samples(lint(Http.get(metrics, "/metrics")));
      Map<String, Double> theirs = samples(Http.get(exported, "/metrics"));
      assertThat(ours)
          .containsEntry(UP, 1.0)
          .containsEntry("gcphase_phase_runs_total{phase=\"full\"}", 20.0)
          .containsKey("gcphase_finding{code=\"EXPLICIT_GC\"}");
      try (JMXConnector connector = Host.connect(jmx)) {
        Finding row =
            JMX.newMXBeanProxy(
                    connector.getMBeanServerConnection(), Host.name(), GcPhaseMXBean.class)
                .getFindings()
                .get("EXPLICIT_GC");
        assertThat(ours.get("gcphase_finding_episodes{code=\"EXPLICIT_GC\"}")).isEqualTo(1);
        assertThat(ours.get("gcphase_finding_lost_seconds{code=\"EXPLICIT_GC\"}"))
            .isPositive()
            .isCloseTo(row.lostMillis() / 1000, within(1e-9));
      }
      // The share of time paused moves with no collection.
      ours.remove("gcphase_recent_pause_ratio");
      ours.forEach(
          (name, value) -> assertThat(value).as(name).isCloseTo(theirs.get(name), within(1e-9)));
      awaitResult(queries, "gcphase_full_collections_total", 20);

      host.begin("keep 1000");
      serve.awaitOut("has ended.");
      assertThat(samples(Http.get(metrics, "/metrics")))
          .containsOnlyKeys(
              UP,
              ENDINGS,
              "gcphase_last_ending{kind=\"FULL_HEAP\"}",
              "gcphase_since_full_heap_ending_seconds")
          .containsEntry(UP, 0.0)
          .containsEntry(ENDINGS, 1.0);
      assertThat(samples(Http.get(exported, "/metrics"))).containsEntry(UP, 0.0);
      awaitResult(queries, "ALERTS{alertname='GcEndedWithFullHeap',alertstate='firing'}", 1);
    }
  }

  private static void awaitResult(int port, String metric, int value) {
    Await.untilAsserted(
        () ->
            assertThat(Http.get(port, "/api/v1/query?query=" + URLEncoder.encode(metric, UTF_8)))
                .contains(",\"" + value + "\"]"));
  }

  private Child prometheus(int port, int target) throws IOException {
    Path config =
        Files.writeString(
            dir.resolve("prometheus.yaml"),
            """
            global: {scrape_interval: 1s, evaluation_interval: 1s}
            rule_files: ['%s']
            scrape_configs:
              - job_name: gcphase
                static_configs: [{targets: ['127.0.0.1:%s']}]
            """
                .formatted(Path.of("config/prometheus/alerts.yaml").toAbsolutePath(), target));
    return Child.start(
        List.of(
            "prometheus",
            "--config.file=" + config,
            "--storage.tsdb.path=" + dir.resolve("data"),
            "--web.listen-address=127.0.0.1:" + port));
  }

  private Child exporter(int port, int jmx) throws IOException {
    String rules = Files.readString(Path.of("config/prometheus/jmx-exporter.yaml"));
    Path config =
        Files.writeString(dir.resolve("rules.yaml"), "hostPort: 127.0.0.1:" + jmx + "\n" + rules);
    return Child.start(
        List.of(
            Jdk.current().tool("java"),
            "-XX:TieredStopAtLevel=1",
            "-jar",
            Child.tool("jmx_prometheus_httpserver.jar").toString(),
            "127.0.0.1:" + port,
            config.toString()));
  }

  private String lint(String text) throws IOException {
    Path file = Files.writeString(dir.resolve("metrics"), text);
    ProcessBuilder promtool = new ProcessBuilder("promtool", "check", "metrics");
    Outcome.of(Child.start(promtool.redirectInput(file.toFile()))).succeeded();
    return text;
  }

  private static Map<String, Double> samples(String text) {
    return text.lines()
        .filter(line -> line.startsWith("gcphase_"))
        .map(line -> line.split(" ", 2))
        .collect(toMap(words -> words[0], words -> Double.parseDouble(words[1])));
  }
}
