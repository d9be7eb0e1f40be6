package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.PhaseTiming;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.Notification;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bean as a remote client sees it. */
class BeanIT {
  /** A heap in which the reads themselves cause no collection. */
  private static final String[] LARGE_EDEN = {"-Xms128m", "-Xmn60m"};

  private final List<Notification> received = new CopyOnWriteArrayList<>();

  @Test
  void everyAttributeIsDescribedAndOfAnOpenType() throws Exception {
    try (Host host = Host.withAgent()) {
      MBeanInfo info = host.connection().getMBeanInfo(Host.name());
      String[] names =
          Stream.of(info.getAttributes()).map(MBeanAttributeInfo::getName).toArray(String[]::new);
      for (MBeanAttributeInfo attribute : info.getAttributes()) {
        assertThat(attribute.getDescription())
            .hasSizeGreaterThan(20)
            .endsWith(".")
            .isNotEqualTo(attribute.getName());
        assertThat(attribute.getType())
            .matches(
                "long|int|double|boolean|java\\.lang\\.String|javax\\.management\\.openmbean\\.TabularData");
        assertThat(attribute.isWritable()).isEqualTo(attribute.getName().equals("Detail"));
      }
      assertThat(info.getOperations())
          .filteredOn(operation -> operation.getImpact() == MBeanOperationInfo.INFO)
          .extracting(MBeanOperationInfo::getName)
          .containsOnly(
              "diagnose", "timeline", "describeLast", "describeLongest", "recentCollections");
      assertThat(info.getOperations())
          .flatExtracting(operation -> List.of(operation.getSignature()))
          .extracting(MBeanParameterInfo::getName)
          .containsOnly("seconds", "limit");
      assertThat(info.getNotifications()).hasSize(4);
      assertThat(host.connection().getAttributes(Host.name(), names).asList())
          .hasSameSizeAs(names)
          .allSatisfy(value -> assertThat(value.getValue()).isNotNull().isNotEqualTo(Double.NaN));
    }
  }

  @Test
  void operationsAndPhaseBeansAgree() throws Exception {
    try (Host host = Host.withAgent(LARGE_EDEN)) {
      GcPhaseMXBean bean = host.bean();
      host.run("keep 30", "gc", "release", "gc 2");
      PhaseTiming mark = bean.getLastPhaseTimings().get("full.phase_1_mark_live_objects");
      assertThat(bean.describeLast())
          .startsWith("GC(" + bean.getLastGcId() + ") FULL (System.gc())")
          .containsPattern(
              "\n  Phase 1: Mark live objects +"
                  + String.format(Locale.ROOT, "%.3f ms", mark.millis()));
      assertThat(bean.describeLongest())
          .contains(String.format(Locale.ROOT, "paused %.3f ms", bean.getLongestPauseMillis()));
      assertThat(bean.recentCollections(2))
          .extracting(CollectionSummary::gcId)
          .containsExactly(bean.getLastGcId(), bean.getLastGcId() - 1);
      assertThat(bean.recentCollections(-1)).isEmpty();

      ObjectName name = new ObjectName("gcphase:type=Phase,name=" + mark.key());
      Await.until("the phase has a bean", () -> host.connection().isRegistered(name));
      List<Double> times =
          bean.recentCollections(100).stream()
              .flatMap(c -> c.phases().stream())
              .filter(p -> p.key().equals(mark.key()))
              .map(PhaseTiming::millis)
              .toList();
      assertThat(
              host.connection()
                  .getAttributes(name, new String[] {"Name", "Count", "LastMillis", "MaxMillis"})
                  .asList())
          .extracting(Attribute::getValue)
          .containsExactly(mark.name(), 3L, mark.millis(), Collections.max(times));
      assertThat((double) host.connection().getAttribute(name, "TotalMillis"))
          .isCloseTo(times.stream().mapToDouble(t -> t).sum(), within(0.0005));
    }
  }

  @Test
  void notificationsComeWithoutAnyRead() throws Exception {
    try (Host host =
        Host.start(
            Jdk.current(), List.of(Host.agent("pauseThreshold=0"), LARGE_EDEN[0], LARGE_EDEN[1]))) {
      GcPhaseMXBean bean = listen(host);
      host.run("gc");
      Await.untilAsserted(
          () ->
              assertThat(messages())
                  .containsSubsequence(
                      "IDLE -> MAJOR (paused): Pause Full (System.gc())",
                      "MAJOR (paused) -> IDLE"));
      Notification end = last(GcPhaseMXBean.COLLECTION_END);
      assertThat(end.getSource()).isEqualTo(Host.name());
      assertThat(bean.describeLast()).startsWith(end.getMessage());
      assertThat(((CompositeData) end.getUserData()).get("gcId")).isEqualTo(bean.getLastGcId());
      assertThat(((CompositeData) last(GcPhaseMXBean.LONG_PAUSE).getUserData()).get("pauseMillis"))
          .isEqualTo(bean.getLastPauseMillis());
    }
  }

  @Test
  void aFindingIsSentWhenItStarts() throws Exception {
    try (Host host =
        Host.start(
            Jdk.current(), List.of(Host.agent("pauseThreshold=5ms"), "-Xms128m", "-Xmn60m"))) {
      GcPhaseMXBean bean = listen(host);
      host.run("keep 30");
      Await.untilAsserted(
          () -> {
            host.run("gc");
            assertThat(received).extracting(Notification::getType).contains(GcPhaseMXBean.FINDING);
          });
      // An INFO finding that becomes a WARNING starts anew, and that notification may be on its
      // way.
      Await.untilAsserted(
          () -> {
            Notification sent = last(GcPhaseMXBean.FINDING);
            CompositeData data = (CompositeData) sent.getUserData();
            assertThat(sent.getMessage()).endsWith(data.get("code") + ": " + data.get("summary"));
            assertThat(bean.timeline().findings())
                .extracting(Finding::code, Finding::sinceMillis)
                .contains(tuple(data.get("code"), data.get("sinceMillis")));
          });
    }
  }

  @Test
  void aPauseUnderTheThresholdSendsNoLongPause() throws Exception {
    try (Host host = Host.start(Jdk.current(), List.of(Host.agent("pauseThreshold=1h")))) {
      listen(host);
      host.run("gc");
      Await.untilAsserted(() -> assertThat(messages()).contains("MAJOR (paused) -> IDLE"));
      assertThat(received)
          .extracting(Notification::getType)
          .doesNotContain(GcPhaseMXBean.LONG_PAUSE);
    }
  }

  @ParameterizedTest
  @MethodSource("io.github.gcphase.testing.Jdk#hosts")
  void stringDeduplicationShowsAsSharing(Jdk jdk) throws Exception {
    try (Host host =
        Host.start(
            jdk,
            List.of(
                Host.agent(),
                "-XX:+UseStringDeduplication",
                "-XX:StringDeduplicationAgeThreshold=1"))) {
      listen(host);
      host.run("strings 50000", "young 2");
      Await.untilAsserted(
          () ->
              assertThat(messages())
                  .anyMatch(m -> m.endsWith("-> SHARING: String Deduplication"))
                  .contains("SHARING -> IDLE"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseZGC", "-XX:+UseShenandoahGC"})
  void concurrentWorkShowsWhileItRuns(String collector) throws Exception {
    Assumptions.assumeTrue(
        Setup.all().stream()
            .anyMatch(
                setup -> setup.jdk().equals(Jdk.current()) && setup.flags().contains(collector)));
    try (Host host = Host.withAgent(collector, "-XX:+ExplicitGCInvokesConcurrent", "-Xmx400m")) {
      GcPhaseMXBean bean = host.bean();
      host.run("keep 100");
      host.begin("gc 1000000");
      String[] names = {
        "State",
        "StateCode",
        "Paused",
        "CurrentPhase",
        "CurrentCause",
        "ElapsedMillis",
        "PercentComplete"
      };
      Await.untilAsserted(
          () -> {
            List<Object> now =
                host.connection().getAttributes(Host.name(), names).asList().stream()
                    .map(Attribute::getValue)
                    .toList();
            assertThat(now).startsWith("MAJOR", 2, false);
            assertThat((String) now.get(3)).containsIgnoringCase("Concurrent Mark");
            assertThat(now.get(4)).isEqualTo("System.gc()");
            assertThat((double) now.get(5)).isPositive();
            assertThat((double) now.get(6)).isStrictlyBetween(0.0, 100.0);
          });
      assertThat(bean.getLostEventCount()).isZero();
    }
  }

  @CanIgnoreReturnValue
  private GcPhaseMXBean listen(Host host) throws Exception {
    GcPhaseMXBean bean = host.bean();
    host.connection()
        .addNotificationListener(
            Host.name(), (notification, handback) -> received.add(notification), null, null);
    return bean;
  }

  private List<String> messages() {
    return received.stream().map(Notification::getMessage).toList();
  }

  private Notification last(String type) {
    return Iterables.getLast(received.stream().filter(n -> n.getType().equals(type)).toList());
  }
}
