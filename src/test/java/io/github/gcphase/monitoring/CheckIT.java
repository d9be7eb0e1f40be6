package io.github.gcphase.monitoring;

import static io.github.gcphase.monitoring.Outcome.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class CheckIT {
  private static final String LOOPBACK = "-Djava.rmi.server.hostname=127.0.0.1";

  @TempDir Path dir;

  @Test
  void theDefaultsFollowTheJvmAndAgreeWithItsLog() throws IOException {
    try (Subject jvm = new Subject(Route.AGENT, dir)) {
      check(jvm.address())
          .is(
              "OK",
              "| RecentPauseMaxMillis=0ms;500;2000;0 RecentPausePercent=0%;10;25;0;100"
                  + " RecentFullCollectionCount=0;;;0 FindingSeverity=0;0;1;0;2 FindingCount=0;;;0");
      jvm.run("gc 3");
      // Cheap full collections are no reason to page, unless the user sets a limit.
      check(jvm.address(), "-A", "RecentFullCollectionCount", "-w", "0", "-c", "2")
          .is("CRITICAL", "RecentFullCollectionCount 3 (critical: over 2)");
      Outcome after =
          check(Host.url(jvm.port())).is("OK", "RecentFullCollectionCount 3,", "no findings");
      assertThat(after.numberAfter("RecentPauseMaxMillis="))
          .isCloseTo(jvm.longestPause(), within(0.002));
    }
  }

  @Test
  void theTopFindingComesFirst() throws IOException {
    try (Subject jvm = new Subject(Route.AGENT, dir)) {
      check(jvm.address(), "--findings")
          .is("OK", "- no findings | FindingSeverity=0;0;1;0;2 FindingCount=0;;;0");
      String state = jvm.leak();
      check(jvm.address(), "--findings")
          .is(
              state,
              "- LIVE_SET_GROWING: ",
              "gcphase diagnose " + jvm.host.child().pid() + " --leak-suspects",
              "alerts.md#live_set_growing |");
      check(jvm.address(), "-A", "PauseCount", "-c", "0", "--findings")
          .is(
              "CRITICAL",
              "- LIVE_SET_GROWING: ",
              "(critical: over 0). See docs/alerts.md#live_set_growing | PauseCount=");
      assertThat(check(jvm.address()).out().strip())
          .contains("- LIVE_SET_GROWING: ")
          .hasSizeLessThanOrEqualTo(700);
      check(jvm.address(), "-A", "PauseCount").is("OK", "PauseCount=");
    }
  }

  @Test
  void eachRangeBelongsToTheAttributeBeforeIt() throws IOException {
    try (Subject jvm = new Subject(Route.AGENT, dir)) {
      jvm.run("gc 2");
      String ranges = " -A pausecount -c @3:4 -w -1:1 -A Paused -c 0 -A LastKind";
      check((jvm.address() + ranges).split(" "))
          .is(
              "WARNING",
              "PauseCount 2 (warning: over 1), Paused 0, LastKind 'FULL'"
                  + " | PauseCount=2c;-1:1;@3:4;0 Paused=0;;0;0");
      check(jvm.address(), "-A", "AllocationStallCount", "-c", "0")
          .is("UNKNOWN", "AllocationStallCount=U;;0;0");
      check(jvm.address(), "-A", "PauseCount", "-c", "0", "-A", "Pauses")
          .is("UNKNOWN", "no attribute 'Pauses'");
      check(jvm.address(), "-A", "State", "-c", "0").is("UNKNOWN", "use StateCode");
    }
  }

  @Test
  void aBadArgumentIsUnknown() throws IOException {
    check().is("UNKNOWN", "SOURCE");
    check("127.0.0.1").is("UNKNOWN", "HOST:PORT");
    String nowhere = "127.0.0.1:" + Child.freePort();
    check(nowhere, "--password", "x").is("UNKNOWN", "--password");
    check(nowhere, "-w", "1").is("UNKNOWN", "-w must follow");
    check(nowhere, "-A", "PauseCount", "-w", "1|\n2").is("UNKNOWN", "'1/ 2' is no range");
    check(nowhere, "-A", "PauseCount", "-c", "1", "-c", "2").is("UNKNOWN", "twice");
    check(nowhere, "-t", "0").is("UNKNOWN", "-t must be");
    Outcome help = check("--help");
    assertThat(help.exit()).isEqualTo(3);
    assertThat(help.out()).startsWith("GCPHASE UNKNOWN").contains("--critical").doesNotContain("|");
  }

  @Test
  void aTargetThatIsGoneIsCritical() throws IOException {
    check("127.0.0.1:" + Child.freePort()).is("CRITICAL", "Connection refused");
    check("999999999").is("CRITICAL", "there is no process");
  }

  @Test
  void aDegradedMonitorShowsAndCanAlert() throws IOException {
    String agent = Host.agent("dir=" + Files.createFile(dir.resolve("no-folder")));
    try (Host host = Host.start(Jdk.current(), List.of(agent))) {
      host.bean();
      String address = "127.0.0.1:" + host.port();
      check(address, "-A", "PauseCount").is("OK", "the monitor is DEGRADED: ", "no GC log");
      check(address, "-A", "Degraded", "-w", "0").is("WARNING", "Degraded=1;0;;0");
    }
  }

  @Test
  void aPidNeedsNoPortAndSaysHowToGetTheBean() throws IOException {
    try (Host host = Host.start(Jdk.current(), List.of(LOOPBACK))) {
      host.run("release");
      String pid = Long.toString(host.child().pid());
      check(pid).is("UNKNOWN", "has no gcphase bean", "gcphase.jar attach " + pid);
      Outcome.of(Child.gcphase("attach", pid)).succeeded();
      host.run("await-bean", "gc");
      check(pid, "-A", "FullCollectionCount", "-c", "1:1").is("OK", "FullCollectionCount=1c");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theTimeoutHoldsForAStoppedJvmWhichWakesUnharmed() throws IOException {
    ProcessBuilder command = Host.command(Jdk.current(), List.of(Host.agent()), Workload.class);
    // The unanswered attach leaves its request in the JVM's folder.
    try (Host host = Host.start(command.directory(dir.toFile()))) {
      host.bean();
      String pid = Long.toString(host.child().pid());
      Subject.signal(host, "STOP");
      try {
        for (String target : List.of("127.0.0.1:" + host.port(), pid)) {
          check(target, "-t", "2").is("CRITICAL", "in 2 s", "may be in a pause", "serve");
        }
      } finally {
        Subject.signal(host, "CONT");
      }
      check(pid, "-A", "Paused").is("OK", "Paused=0");
      assertThat(host.child().out()).doesNotContain("thread dump");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void serveLetsItAlertDuringAPause() throws IOException {
    try (Subject jvm = new Subject(Route.SERVE, dir)) {
      jvm.run("keep 40");
      jvm.host.begin("gc 1000000");
      try {
        Await.until(
            "the JVM is stopped inside a collection",
            () -> {
              Subject.signal(jvm.host, "CONT");
              Subject.signal(jvm.host, "STOP");
              return check(jvm.address(), "-A", "StateCode", "-c", "@2:2").exit() == 2;
            });
        Await.until("the pause is critical", () -> jvm.bean().getCurrentPauseMillis() > 2001);
        check(jvm.address()).is("CRITICAL", "- paused now for at least", "for System.gc()");
      } finally {
        Subject.signal(jvm.host, "CONT");
      }
    }
  }
}
