package io.github.gcphase.internal.tools.jconsole;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the tab shows in a real JConsole, against a second log of the watched JVM. */
@Tag("clients")
class JConsoleIT {
  @TempDir Path dir;
  private Console console;
  private Witness witness;

  @BeforeEach
  void startScreen() throws IOException {
    console = new Console(dir);
    witness = new Witness(dir.resolve("witness.log"));
  }

  @AfterEach
  void stopScreen() throws IOException {
    console.close();
  }

  @Test
  void followsAnAgentThroughAStopAndARestart() throws Exception {
    int port;
    // The young generation is too large for JConsole's own reads to fill it.
    try (Host host =
        Host.withAgent(
            witness.flag(), "-Xms512m", "-Xmx512m", "-Xmn200m", "-XX:G1HeapRegionSize=1m")) {
      port = host.port();
      host.run("keep 10", "keep-object-array", "drop-arrays 3", "young 1");
      console.open(Jdk.current(), port);
      awaitHeadline(lastPause(), "YOUNG");
      console.awaitText("facts", "humongous objects 4, candidates 3, reclaimed 3, regions 8 -> 2");
      console.awaitText("reclaimed", "reclaimed in all: 3 objects, 6 MiB");
      console.awaitText(
          "phases",
          "\n        Object Copy|" + logged("Object Copy \\(ms\\):.*?Avg: +([\\d.]+)") + "|");
      assertThat(console.text("state")).isEqualTo("IDLE");
      assertThat(console.shows("humongous")).isTrue();
      assertThat(console.shows("warning")).isFalse();

      host.run("young 1", "gc");
      awaitHeadline(lastPause(), "FULL (System.gc())");
      console.awaitText("totals", "G1: collections 3, full 1");
      selectsByMouseAndKeys(host);

      signal("STOP", host);
      try {
        console.awaitText("warning", "has not answered", "may be in a pause", "serve PID");
        console.awaitText("state", "State unknown");
      } finally {
        signal("CONT", host);
      }
      Await.until("the warning goes", () -> !console.shows("warning"));
    }
    console.awaitText("warning", "connection is lost", "Reconnect");
    assertThat(console.text("extent")).startsWith("4 collections");

    witness = new Witness(dir.resolve("restarted.log"));
    try (Host host =
        Host.start(Jdk.current(), List.of("-XX:+UseZGC", "-Xmx512m", witness.flag()))) {
      host.run("jmx " + port);
      console.answer("Reconnect");
      console.awaitText("warning", "no gcphase bean", "attach PID");
      try (Child attach = Child.gcphase("attach", "" + host.child().pid())) {
        assertThat(attach.awaitExit()).as(attach.err()).isZero();
      }
      console.awaitText("totals", "ZGC");
      host.run("gc");
      Await.untilAsserted(
          () ->
              assertThat(console.text("phases"))
                  .contains(
                      "Pause Relocate Start|" + millis(lastPause().millis()) + "|", "|concurrent"));
      Await.untilAsserted(
          () ->
              assertThat(console.text("totals"))
                  .startsWith("ZGC: collections " + console.text("extent").replaceAll(" .*", ",")));
      assertThat(console.shows("warning")).isFalse();
      assertThat(console.shows("humongous")).isFalse();
      // JConsole's "Connecting" sheet stays a moment after it has connected, and takes the clicks.
      Await.until(
          "a click selects",
          () -> {
            console.click("pauses", 0.01);
            return console.text("Follow latest").equals("false");
          });
      assertThat(console.text("headline")).as("the first collection held").contains("CYCLE");
    }
    assertThat(console.text("uncaught")).isEmpty();
  }

  @Test
  void showsAPauseAsItRunsThroughServe() throws Exception {
    int port = Child.freePort();
    try (Host host =
        Host.start(Jdk.current(), List.of("-XX:+UseParallelGC", "-Xmx512m", witness.flag()))) {
      host.run("strings 1000000");
      try (Child serve = Child.gcphase("serve", "" + host.child().pid(), "--port", "" + port)) {
        Await.untilAsserted(() -> Host.connect(port).close());
        console.open(Jdk.current(), port);
        console.awaitText("totals", "Parallel");
        Set<Integer> percents = new HashSet<>();
        Await.until(
            "the bar is seen at two places inside pauses",
            () -> {
              if (!console.text("state").startsWith("MAJOR")) {
                host.finish();
                host.begin("gc 4");
              }
              Properties screen = console.screen();
              Matcher bar =
                  Pattern.compile("(\\d+)\\|\\1%, about .* so far")
                      .matcher(screen.get("progress") + "|" + screen.get("estimate"));
              if (bar.matches() && screen.get("state").equals("MAJOR, application stopped")) {
                percents.add(Integer.parseInt(bar.group(1)));
              }
              return percents.size() >= 2;
            });
        host.finish();
        awaitHeadline(lastPause(), "FULL (System.gc())");
        console.awaitText(
            "phases", "Marking Phase|" + logged("\\) Marking Phase ([\\d.]+)ms") + "|");
        console.awaitText("state", "IDLE");
        assertThat(console.shows("humongous")).isFalse();
      }
    }
    assertThat(console.text("uncaught")).isEmpty();
  }

  @Test
  void showsFindingsAndTheTimelineAtOnceAndSamplesInTheBackground() throws Exception {
    try (Host host = Host.withAgent("-Xms128m", "-Xmn80m")) {
      host.run("keep 10", "gc 110");
      console.open(Jdk.current(), host.port());
      console.awaitText("timeline extent", "maximum heap 128 MiB");
      assertThat(console.shows("timeline heap")).isTrue();
      Await.until(
          "the tab shows the finding",
          () -> {
            host.run("gc 10");
            return console.text("findings").contains("EXPLICIT_GC: ");
          });
      assertThat(console.text("findings")).contains("\n  Take the calls out.");
      Await.until(
          "the window opens",
          () -> {
            console.click("System.gc() callers", 0.5);
            return console.shows("result");
          });
      // The probe runs on the Swing thread, so it can see this text only if that is not blocked.
      console.awaitText("result", "Record for 5 s");
      Await.until(
          "the sample ends",
          () -> {
            host.run("gc");
            return console.text("result").contains("Workload.run");
          });
    }
    assertThat(console.text("uncaught")).isEmpty();
  }

  private void selectsByMouseAndKeys(Host host) throws IOException {
    List<Witness.Pause> pauses = witness.pauses();
    console.click("pauses", 0.01);
    awaitHeadline(pauses.get(0), "YOUNG");
    host.run("gc");
    console.awaitText("extent", "4 collections from ");
    awaitHeadline(pauses.get(0), "YOUNG");
    assertThat(console.text("Follow latest")).isEqualTo("false");
    console.awaitText("focus", "pauses");
    console.press("Right");
    awaitHeadline(pauses.get(1), "YOUNG");
    console.press("End");
    awaitHeadline(lastPause(), "FULL (System.gc())");
    assertThat(console.text("Follow latest")).isEqualTo("true");
  }

  private void awaitHeadline(Witness.Pause pause, String kind) {
    console.awaitText(
        "headline", "GC(" + pause.gcId() + ") " + kind, "paused " + millis(pause.millis()));
  }

  private Witness.Pause lastPause() throws IOException {
    return Iterables.getLast(witness.pauses());
  }

  /** Returns the time in the last line of the second log that matches. */
  private String logged(String regex) throws IOException {
    List<Matcher> lines =
        witness.lines().stream()
            .map(Pattern.compile(regex)::matcher)
            .filter(Matcher::find)
            .toList();
    return millis(Witness.number(Iterables.getLast(lines).group(1)));
  }

  private static String millis(double millis) {
    return String.format(Locale.ROOT, "%.3f ms", millis);
  }

  private static void signal(String name, Host host) throws IOException {
    try (Child kill = Child.start(List.of("kill", "-" + name, "" + host.child().pid()))) {
      assertThat(kill.awaitExit()).isZero();
    }
  }
}
