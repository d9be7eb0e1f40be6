package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.Detail;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import io.github.gcphase.testing.Witness;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Notifications alone, and changes of detail at run time. */
class DetailIT {
  @TempDir Path dir;

  static Stream<Setup> setups() {
    return Setup.all().stream().filter(setup -> setup.jdk().isOldestOrNewest());
  }

  @ParameterizedTest
  @MethodSource("setups")
  void eachPauseCountsOnceWhileDetailChanges(Setup setup) throws Exception {
    Witness witness = new Witness(dir.resolve("witness.log"));
    // No marking, for whose pauses JDK 17 sends no notification.
    try (Host host =
        Host.start(
            setup.command(
                Host.agent(),
                witness.flag(),
                "-Xms160m",
                "-Xmx160m",
                "-XX:-G1UseAdaptiveIHOP",
                "-XX:InitiatingHeapOccupancyPercent=100"))) {
      host.run("await-bean");
      GcPhaseMXBean bean = host.bean();
      List<Detail> details =
          List.of(Detail.OFF, Detail.FULL, Detail.BASIC, Detail.OFF, Detail.BASIC, Detail.FULL);
      for (Detail detail : details) {
        host.begin("churn 100");
        host.begin("gc");
        long before = bean.getPauseCount();
        Await.until("a pause counts", () -> bean.getPauseCount() > before);
        bean.setDetail(detail);
        assertThat(bean.getDetail()).isEqualTo(detail);
        host.finish();
        host.run("gc");
        Await.untilAsserted(
            () -> assertThat(bean.getPauseCount()).isEqualTo(witness.pauses().size()));
      }
      Await.untilAsserted(
          () -> assertThat(bean.getStatus()).isEqualTo("OK: notifications and the GC log"));
      assertThat(bean.getLostEventCount()).isZero();
      assertThat(host.child().err()).isEmpty();
      assertThat(host.child().out()).matches("(done \\d+\\.\\R)+");
    }
  }

  @Test
  void eachDetailLevelReportsWhatItCan() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of(Host.agent("detail=off", "dir=" + dir)))) {
      GcPhaseMXBean bean = host.bean();
      host.run("young");
      Await.until("it is notified", () -> bean.getCollectionCount() > 0);
      assertThat(bean.getStatus()).startsWith("OK: notifications only, as detail is OFF");
      assertThat(bean.getLastPhaseTimings()).containsOnlyKeys("young");
      assertThat(
              List.of(
                  bean.getLastGcId(),
                  bean.getLastHumongousTotal(),
                  bean.getEvacuationFailureCount()))
          .containsOnly(-1L);
      assertThat(bean.getLastHeapBeforeBytes()).isGreaterThan(bean.getLastHeapAfterBytes());
      assertThat(dir).isEmptyDirectory();

      bean.setDetail(Detail.BASIC);
      host.run("young");
      assertThat(bean.getLastPhaseTimings())
          .containsKey("young.evacuate_collection_set")
          .allSatisfy((key, phase) -> assertThat(phase.level()).isLessThan(2));
      assertThat(bean.getLastHumongousCandidates()).isEqualTo(-1);

      bean.setDetail(Detail.FULL);
      host.run("young");
      assertThat(bean.getLastPhaseTimings())
          .containsKey("young.evacuate_collection_set.object_copy");
      assertThat(bean.getLastHumongousCandidates()).isZero();

      bean.setDetail(Detail.OFF);
      assertThat(dir).isEmptyDirectory();
    }
  }

  @Test
  void zgcPausesAreNotSaidToTakeNoTime() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of(Host.agent("detail=off"), "-XX:+UseZGC"))) {
      GcPhaseMXBean bean = host.bean();
      host.run("gc");
      Await.until("the cycle is notified", () -> bean.getLastCause().equals("System.gc()"));
      assertThat(bean.getPauseCount()).isGreaterThanOrEqualTo(3);
      assertThat(
              List.of(
                  bean.getTotalPauseMillis(),
                  bean.getLastPauseMillis(),
                  bean.getRecentPauseMaxMillis()))
          .containsOnly(-1.0);
    }
  }

  @Test
  void withoutAFolderItWorksFromNotificationsAndSaysWhy() throws Exception {
    try (Host host =
        Host.start(Jdk.current(), List.of(Host.agent("dir=" + dir.resolve("missing"))))) {
      GcPhaseMXBean bean = host.bean();
      host.run("gc 3");
      Await.until("three are counted", () -> bean.getFullCollectionCount() == 3);
      assertThat(bean.getStatus())
          .startsWith("DEGRADED: notifications only")
          .contains("no writable folder", "missing");
    }
  }
}
