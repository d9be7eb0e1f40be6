package io.github.gcphase.internal.source.notification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.google.common.base.Ticker;
import io.github.gcphase.Detail;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.internal.source.dedup.GcLog;
import io.github.gcphase.internal.source.dedup.LocalSource;
import java.lang.management.GarbageCollectorMXBean;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Beans of collectors that no JDK here has. Each counts one collection of 700 ms. */
class OtherCollectorsTest {
  @ParameterizedTest
  @CsvSource({
    "GPGC New Cycles+GPGC New Pauses+GPGC Old Cycles+GPGC Old Pauses, 2, 0, 2, 1400",
    "GPGC New+GPGC Old, 2, 0, -1, -1",
    "young generation scavenger+complete scavenger, 2, 1, 2, 1400",
    "Some Future Collector, 1, 0, -1, -1"
  })
  void onlyABeanThatIsKnownToCountPausesGivesPauseTime(
      String names, long collections, long fulls, long pauses, double pauseMillis) {
    GcPhaseMXBean bean = monitor(CollectorBean::named, names.split("\\+"));
    assertThat(bean.getCollectionCount()).isEqualTo(collections);
    assertThat(bean.getFullCollectionCount()).isEqualTo(fulls);
    assertThat(bean.getPauseCount()).isEqualTo(pauses);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(pauseMillis);
  }

  @ParameterizedTest
  @CsvSource({"scavenge, global", "partial gc, global garbage collect", "Copy, MarkSweepCompact"})
  void openJ9IsKnownUnderEachOfItsNames(String young, String full) {
    GcPhaseMXBean bean = monitor(CollectorBean::ofOpenJ9, young, full);
    assertThat(bean.getCollector()).isEqualTo("OpenJ9");
    assertThat(bean.getPauseCount()).isEqualTo(2);
    assertThat(bean.getFullCollectionCount()).isOne();
  }

  @Test
  void openJ9sPoolsAndCausesAreKnown() {
    assertThat(List.of("tenured", "tenured-SOA", "tenured-LOA", "balanced-old"))
        .allMatch(name -> MemoryPools.area(name) == MemoryArea.OLD_GENERATION);
    assertThat(List.of("nursery-allocate", "balanced-reserved", "JavaHeap", "JIT data cache"))
        .allMatch(name -> MemoryPools.area(name) == null);
    assertThat(GcInfoDecoder.cause("Java code has requested a System.gc()")).isEqualTo("explicit");
  }

  @Test
  void aMetronomeCycleIsNoPause() {
    GcPhaseMXBean bean = monitor(CollectorBean::ofMetronome, "global");
    assertThat(bean.getCollectionCount()).isEqualTo(1);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(-1);
    assertThat(bean.getStatus()).contains("do not report pauses");
  }

  private static GcPhaseMXBean monitor(
      Function<String, CollectorBean> classifier, String... names) {
    List<GarbageCollectorMXBean> beans =
        Stream.of(names)
            .map(
                name -> {
                  GarbageCollectorMXBean bean = mock(GarbageCollectorMXBean.class);
                  when(bean.getName()).thenReturn(name);
                  return bean;
                })
            .toList();
    Analysis analysis = Analysis.live(Duration.ofMinutes(1), Duration.ZERO, System.nanoTime());
    LocalSource source =
        new LocalSource(
            new GcNotificationQueue(beans, classifier, () -> {}),
            mock(GcLog.class),
            Options.DEFAULTS.withDetail(Detail.OFF),
            analysis.model(),
            Ticker.systemTicker());
    for (GarbageCollectorMXBean bean : beans) {
      when(bean.getCollectionCount()).thenReturn(1L);
      when(bean.getCollectionTime()).thenReturn(700L);
    }
    source.drain(System.nanoTime());
    return GcPhaseMXBeanImpl.of(
        analysis.read(System.nanoTime(), Detail.OFF, source.currentStatus()));
  }
}
