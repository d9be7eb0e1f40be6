package io.github.gcphase.zabbix;

import static io.github.gcphase.zabbix.Monitored.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.github.gcphase.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every trigger, against a bean whose values are scripted. */
final class TriggerCases {
  static final String FULL = "GC: Full collection";
  private static final String PAUSED = "GC: The application is paused now";
  private static final String DEGRADED = "GC: The monitor is degraded";
  private static final String HUMONGOUS = "GC: Humongous allocation pressure";
  static final Map<String, String> COUNTERS =
      Map.of(
          "EvacuationFailureCount", "GC: Evacuation failure",
          "ConcurrentMarkAbortCount", "GC: Marking aborted",
          "AllocationStallCount", "GC: Allocation stalls",
          "DegeneratedCollectionCount", "GC: Degenerated collection",
          "LostEventCount", "GC: The monitor lost events");

  private static final List<String> LIMITS_OFF_BY_DEFAULT =
      List.of(
          "FULL.COLLECTIONS",
          "EVACUATION.FAILURES",
          "MARK.ABORTS",
          "ALLOCATION.STALLS",
          "DEGENERATED",
          "HUMONGOUS.PER.MINUTE");

  private final Api api;

  TriggerCases(Api api) {
    this.api = api;
  }

  void countersRaiseProblemsOnlyForNewEvents() throws Exception {
    try (ScriptedJvm jvm = new ScriptedJvm()) {
      // What happened before the first poll raises nothing.
      setCounters(jvm, 7);
      try (Monitored host = scripted(jvm, Map.of("HOLD", "3s"))) {
        // A restart, a JVM that does not report the counter, and one that begins to.
        for (long quiet : new long[] {7, 0, -1, 0}) {
          setCounters(jvm, quiet);
          host.awaitPoll();
          assertThat(host.raised()).as("at %d", quiet).isEmpty();
          host.assertSupported();
        }
        // A rise, a restart with new events, and a first known value.
        int rounds = 0;
        for (long count : new long[] {5, 2, 1}) {
          if (count == 1) {
            setCounters(jvm, -1);
            host.awaitPoll();
          }
          setCounters(jvm, count);
          int expected = ++rounds * COUNTERS.size();
          eventually(
              () ->
                  assertThat(host.raised()).hasSize(expected).hasSameElementsAs(COUNTERS.values()));
          eventually(() -> assertThat(host.problems()).isEmpty());
        }
      }
    }
  }

  void theOtherTriggersFirePastTheirLimitsAndRecover() throws Exception {
    try (ScriptedJvm jvm = new ScriptedJvm();
        Monitored host = scripted(jvm, Map.of("HOLD", "1m", "EVACUATION.FAILURES", "2"))) {
      host.awaitPoll();
      setLevels(jvm, 0);
      jvm.set("EvacuationFailureCount", 2L);
      jvm.set("HumongousTriggeredCollectionCount", 0L);
      // A pause at its limit, in an old concurrent cycle.
      jvm.set("ElapsedMillis", 1.2345678e7);
      jvm.set("Paused", true);
      jvm.set("MillisSinceFullHeapEnding", 900_000L);
      host.awaitPoll();
      BeanValues.awaitEqual(host, jvm.beans());
      assertThat(host.raised()).isEmpty();

      setLevels(jvm, 1);
      jvm.set("EvacuationFailureCount", 5L);
      jvm.set("HumongousTriggeredCollectionCount", 10L);
      jvm.set("Status", "DEGRADED: scripted");
      eventually(
          () ->
              assertThat(host.problems())
                  .containsExactlyInAnyOrder(
                      "GC: Long pause",
                      "GC: Much time spent in pauses",
                      "GC: Slow time to safepoint",
                      "GC: Evacuation failure",
                      FULL,
                      PAUSED,
                      HUMONGOUS,
                      DEGRADED));
      jvm.set("RecentPauseMaxMillis", 2001.0);
      eventually(() -> assertThat(host.problems()).contains("GC: Very long pause"));
      host.awaitPoll();
      assertThat(host.problems()).as("held").contains("GC: Evacuation failure");

      jvm.restart();
      eventually(() -> assertThat(host.problems()).isEmpty());

      jvm.removeBean();
      eventually(() -> assertThat(host.problems()).containsExactly(DEGRADED));
      host.awaitPoll();
      assertThat(host.items().get("gcphase[Status]").lastvalue()).contains("no gcphase bean");
      host.assertSupported();
    }
  }

  void byDefaultFindingsPageAndCheapEventsDoNot() throws Exception {
    try (ScriptedJvm jvm = new ScriptedJvm();
        Monitored host =
            new Monitored(
                api,
                jvm.port(),
                Map.of("USER", ScriptedJvm.USER, "PASSWORD", ScriptedJvm.PASSWORD))) {
      host.awaitPoll();
      setCounters(jvm, 5);
      jvm.set("LostEventCount", 0L);
      jvm.set("RecentFullCollectionCount", 3L);
      jvm.set("HumongousTriggeredCollectionCount", 100L);
      host.awaitPoll();
      assertThat(host.raised()).isEmpty();

      jvm.set(
          "Findings",
          Map.of(
              "GC_OVERHEAD",
              new Finding(
                  1, "GC_OVERHEAD", "INFO", "", "", 2, -1, 5, 3, 1500.5, 40, "a \"b\"", -1)));
      String top =
          "CRITICAL LIVE_SET_GROWING: the heap left after collections rose from 61 to 198 MiB.";
      jvm.set("TopFinding", top);
      jvm.set("FindingCodes", "LIVE_SET_GROWING,LONG_PAUSE");
      jvm.set("FindingSeverity", 2);
      eventually(() -> assertThat(host.raised()).containsExactly("GC: " + top));
      assertThat(host.items().get("gcphase[FindingCodes,anchor]").lastvalue())
          .isEqualTo("live_set_growing");

      eventually(
          () ->
              assertThat(Maps.transformValues(host.items(), Monitored.Item::lastvalue))
                  .containsEntry("gcphase.finding[GC_OVERHEAD,sinceMillis]", "2")
                  .containsEntry("gcphase.finding[GC_OVERHEAD,raisedMillis]", "5")
                  .containsEntry("gcphase.finding[GC_OVERHEAD,episodeCount]", "3")
                  .containsEntry("gcphase.finding[GC_OVERHEAD,lostMillis]", "1500.5")
                  .containsEntry("gcphase.finding[GC_OVERHEAD,longestPauseMillis]", "40")
                  .containsEntry("gcphase.finding[GC_OVERHEAD,suspects]", "a \"b\""));

      jvm.set("Status", "DEGRADED: the JVM is down");
      jvm.set("MillisSinceFullHeapEnding", 899_999L);
      host.awaitPoll();
      jvm.set("FindingSeverity", 0);
      host.awaitPoll();
      assertThat(host.problems())
          .contains(
              "GC: Critical finding", "GC: The JVM is down", "GC: The JVM ended with a full heap");
      jvm.restart();
      eventually(() -> assertThat(host.problems()).isEmpty());
      host.assertSupported();
    }
  }

  void aRefusedLoginEndsInNoData() throws Exception {
    try (ScriptedJvm jvm = new ScriptedJvm();
        Monitored host =
            new Monitored(
                api, jvm.port(), Map.of("USER", "nobody", "PASSWORD", "wrong", "NODATA", "5s"))) {
      eventually(() -> assertThat(host.problems()).containsExactly("GC: No data"));
    }
  }

  private Monitored scripted(ScriptedJvm jvm, Map<String, String> macros) throws Exception {
    Map<String, String> all = new HashMap<>(macros);
    for (String limit : LIMITS_OFF_BY_DEFAULT) {
      all.putIfAbsent(limit, "0");
    }
    all.put("USER", ScriptedJvm.USER);
    all.put("PASSWORD", ScriptedJvm.PASSWORD);
    return new Monitored(api, jvm.port(), all);
  }

  private static void setCounters(ScriptedJvm jvm, long value) {
    COUNTERS.keySet().forEach(counter -> jvm.set(counter, value));
  }

  /** Sets the levels this far over their default limits. */
  private static void setLevels(ScriptedJvm jvm, long over) {
    jvm.set("CurrentPauseMillis", 5000.0 + over);
    jvm.set("RecentPauseMaxMillis", 500.0 + over);
    jvm.set("RecentPausePercent", 10.0 + over);
    jvm.set("RecentTimeToSafepointMaxMillis", 200.0 + over);
    jvm.set("RecentFullCollectionCount", over);
  }
}
