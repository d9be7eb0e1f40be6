package io.github.gcphase.internal.source.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Setup;
import io.github.gcphase.testing.Workload;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Concurrent cycles that end before the agent's log has started. */
class EarlyCyclesIT {
  /** Collects while the agent is still starting. */
  public static final class CollectsAtOnce {
    private CollectsAtOnce() {}

    public static void main(String[] args) throws Exception {
      for (int i = 0; i < 8; i++) {
        System.gc();
      }
      Workload.main(args);
    }
  }

  static Stream<Setup> setups() {
    return Setup.all().stream()
        .filter(setup -> setup.collector().matches("ZGC|Shenandoah") && setup.flags().size() == 1)
        .filter(setup -> setup.jdk().isOldestOrNewest());
  }

  @ParameterizedTest
  @MethodSource("setups")
  void areCounted(Setup setup) throws Exception {
    List<String> flags = new ArrayList<>(setup.flags());
    flags.add(Host.agent());
    try (Host host = Host.start(Host.command(setup.jdk(), flags, CollectsAtOnce.class))) {
      GcPhaseMXBean bean = host.bean();
      host.run("gc");
      List<GarbageCollectorMXBean> collectors =
          ManagementFactory.getPlatformMXBeans(host.connection(), GarbageCollectorMXBean.class);
      Await.untilAsserted(
          () ->
              assertThat(bean.getCollectionCount())
                  .isGreaterThanOrEqualTo(9)
                  .isEqualTo(
                      collectors.stream()
                          .filter(collector -> collector.getName().endsWith("Cycles"))
                          .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                          .sum()));
    }
  }
}
