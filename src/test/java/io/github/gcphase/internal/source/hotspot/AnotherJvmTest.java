package io.github.gcphase.internal.source.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.google.common.base.Ticker;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.source.Sources;
import io.github.gcphase.internal.source.vmlog.LocalJcmd;
import io.github.gcphase.testing.Await;
import java.time.Duration;
import javax.management.InstanceNotFoundException;
import javax.management.MBeanServer;
import org.junit.jupiter.api.Test;

/** A JVM whose MBean server has no diagnostic commands, as on OpenJ9. */
class AnotherJvmTest {
  @Test
  void worksFromNotificationsAndSaysWhy() throws Exception {
    MBeanServer server = mock(MBeanServer.class);
    when(server.invoke(any(), any(), any(), any())).thenThrow(new InstanceNotFoundException());
    Analysis analysis =
        Analysis.live(Duration.ofMinutes(1), Duration.ofMillis(500), System.nanoTime());
    Model model = analysis.model();
    try (Engine engine =
        new Engine(
            analysis,
            Ticker.systemTicker(),
            wake -> Sources.local(LocalJcmd.through(server), Options.DEFAULTS, model, wake))) {
      System.gc();
      Await.until(
          "the collection is counted", () -> engine.read().snapshot().fullCollections() == 1);
      assertThat(engine.read().currentStatus().text())
          .startsWith("DEGRADED: notifications only")
          .contains("it needs HotSpot");
    }
  }
}
