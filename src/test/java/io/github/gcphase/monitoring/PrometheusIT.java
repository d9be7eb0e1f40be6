package io.github.gcphase.monitoring;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.StandardMBean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("clients")
class PrometheusIT {
  private static final Path RULES = Path.of("config/prometheus/jmx-exporter.yaml");

  private static final Map<String, Integer> DIVISORS = Map.of("ms", 1000, "bytes per hour", 3600);

  @TempDir Path dir;

  @Test
  void theExporterRunsBesideTheAgent() throws Exception {
    int port = Child.freePort();
    String exporter =
        "-javaagent:"
            + Child.tool("jmx_prometheus_javaagent.jar")
            + ("=127.0.0.1:" + port + ":" + RULES);
    try (Subject jvm = new Subject(Route.AGENT, dir, exporter)) {
      assertMetrics(jvm, port);
      double severity = jvm.leak().equals("CRITICAL") ? 2 : 1;
      assertThat(samples(Http.get(port, "/metrics")))
          .containsEntry("gcphase_finding_severity", severity)
          .hasEntrySatisfying(
              "gcphase_finding{code=\"LIVE_SET_GROWING\"}",
              value -> assertThat(value).isBetween(1.0, severity));
    }
  }

  @Test
  void theStandaloneExporterReadsServe() throws Exception {
    try (Subject jvm = new Subject(Route.SERVE, dir)) {
      int port = Child.freePort();
      Path rules =
          Files.writeString(
              dir.resolve("rules.yaml"),
              "hostPort: " + jvm.address() + "\n" + Files.readString(RULES));
      String jar = Child.tool("jmx_prometheus_httpserver.jar").toString();
      String java = Jdk.current().tool("java");
      try (Child exporter =
          Child.start(
              List.of(
                  java, "-XX:TieredStopAtLevel=1", "-jar", jar, "127.0.0.1:" + port, "" + rules))) {
        assertMetrics(jvm, port);
      }
    }
  }

  @Test
  void eachAlertFiresPastItsLimitOnAMetricThatExists() throws IOException {
    Outcome.run("promtool", "test", "rules", "src/test/resources/prometheus/alerts-test.yaml")
        .succeeded();
    assertThat(names(RULES.resolveSibling("alerts.yaml"))).isSubsetOf(names(RULES));
  }

  private void assertMetrics(Subject jvm, int port) throws Exception {
    assertThat(samples(Http.get(port, "/metrics")))
        .containsEntry("gcphase_pauses_total", 0.0)
        .doesNotContainKey("gcphase_last_pause_seconds");

    jvm.run("gc 2", "drop-arrays 3", "young 1");
    // The beans of new phases appear one by one.
    String newest = Iterables.getLast(jvm.bean().recentCollections(1).get(0).phases()).key();
    Await.until("the phases appear", () -> Http.get(port, "/metrics").contains(newest + '"'));
    String text = Http.get(port, "/metrics");
    Map<String, Double> samples = samples(text);
    assertThat(samples)
        .containsEntry("gcphase_full_collections_total", 2.0)
        .containsEntry("gcphase_last_humongous_reclaimed_objects", 3.0)
        .containsEntry("gcphase_phase_runs_total{phase=\"full\"}", 2.0)
        .containsEntry(
            "gcphase_phase_runs_total{phase=\"young.evacuate_collection_set.object_copy\"}", 1.0)
        .containsEntry("gcphase_collector{collector=\"G1\"}", 1.0)
        .containsEntry("gcphase_paused", 0.0)
        .containsEntry("gcphase_degraded", 0.0);
    assertThat(samples.values()).allMatch(value -> value >= 0);
    assertThat(samples.get("gcphase_pause_seconds_total"))
        .isCloseTo(Witness.total(jvm.pauses()) / 1000, within(1e-5));
    assertThat(samples.get("gcphase_phase_seconds_total{phase=\"full\"}"))
        .isCloseTo(Witness.total(jvm.pauses().subList(0, 2)) / 1000, within(1e-5));
    assertEveryNumberInBaseUnits(jvm.bean(), samples);

    assertThat(text).contains("# TYPE gcphase_findings gauge");

    Path ours = dir.resolve("metrics");
    Files.write(ours, text.lines().filter(line -> line.contains("gcphase_")).toList());
    ProcessBuilder lint = new ProcessBuilder("promtool", "check", "metrics");
    Outcome.of(Child.start(lint.redirectInput(ours.toFile()))).succeeded();
  }

  private static void assertEveryNumberInBaseUnits(GcPhaseMXBean bean, Map<String, Double> samples)
      throws IOException, JMException {
    Map<String, String> metrics =
        Pattern.compile("GcPhase><>(\\w+): .*\n +name: (\\w+)")
            .matcher(Files.readString(RULES))
            .results()
            .collect(toMap(rule -> rule.group(1), rule -> rule.group(2), (one, same) -> one));
    StandardMBean open = new StandardMBean(bean, GcPhaseMXBean.class, true);
    for (MBeanAttributeInfo attribute : open.getMBeanInfo().getAttributes()) {
      if (!(open.getAttribute(attribute.getName()) instanceof Number number)) {
        continue;
      }
      assertThat(metrics).containsKey(attribute.getName());
      String metric = metrics.get(attribute.getName());
      Object unit = attribute.getDescriptor().getFieldValue("units");
      assertThat(metric.contains("_seconds")).as(metric).isEqualTo("ms".equals(unit));
      assertThat(metric.contains("_ratio")).as(metric).isEqualTo("percent".equals(unit));
      assertThat(metric.contains("_bytes")).as(metric).isEqualTo(("" + unit).startsWith("bytes"));
      assertThat(metric.endsWith("_per_second"))
          .as(metric)
          .isEqualTo("bytes per hour".equals(unit));
      double value = number.doubleValue();
      if (value < 0) {
        assertThat(samples).doesNotContainKey(metric);
      } else if (metric.matches(".*(recent_pause_ratio|safepoint).*")) {
        // These move with no collection.
        double most = "ms".equals(unit) ? value / 999 : value;
        assertThat(samples.get(metric))
            .as(metric)
            .isBetween(0.0, metric.endsWith("ratio") ? 1 : most);
      } else if (metric.contains("metaspace")) {
        // It may have grown since the scrape.
        assertThat(samples.get(metric)).as(metric).isBetween(0.9 * value, value);
      } else {
        assertThat(samples.get(metric))
            .as(metric)
            .isCloseTo(value / DIVISORS.getOrDefault("" + unit, 1), within(1e-9));
      }
    }
  }

  private static Map<String, Double> samples(String text) {
    return text.lines()
        .filter(line -> line.startsWith("gcphase_"))
        .map(line -> line.split(" ", 2))
        .collect(toMap(words -> words[0], words -> Double.parseDouble(words[1])));
  }

  private static List<String> names(Path file) throws IOException {
    return Pattern.compile("gcphase_\\w+")
        .matcher(Files.readString(file))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
