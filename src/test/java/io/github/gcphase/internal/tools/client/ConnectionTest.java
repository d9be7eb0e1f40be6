package io.github.gcphase.internal.tools.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.watch.Story;
import io.github.gcphase.testing.Host;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.StandardMBean;
import org.junit.jupiter.api.Test;

class ConnectionTest {
  private static final Finding READ =
      new Finding(1, "LONG_PAUSE", "WARNING", "slow", "tune", 5, -1, -1, -1, -1, -1, "", -1);

  /** A finding with the items of the first release. */
  public record OlderFinding(
      int rank,
      String code,
      String severity,
      String summary,
      String advice,
      double sinceMillis,
      double untilMillis) {}

  public record OlderTimeline(double endMillis, List<OlderFinding> findings) {}

  public interface OlderMXBean {
    long getPauseCount();

    default Map<String, OlderFinding> getFindings() {
      return Map.of(
          "LONG_PAUSE", new OlderFinding(1, "LONG_PAUSE", "WARNING", "slow", "tune", 5, -1));
    }

    default OlderTimeline timeline() {
      return new OlderTimeline(9, List.copyOf(getFindings().values()));
    }
  }

  @Test
  void whatAnOlderBeanLacksIsUnknownOrUnsupported() throws Exception {
    GcPhaseMXBean bean = connect(OlderMXBean.class, () -> 7).read();
    assertThat(bean.getPauseCount()).isEqualTo(7);
    assertThat(bean.getFindingCount()).isEqualTo(-1);
    assertThat(bean.getTopFinding()).isEmpty();
    assertThat(bean.getLastPhaseTimings()).isEmpty();
    assertThat(bean.getFindings()).isEqualTo(Map.of("LONG_PAUSE", READ));
    assertThat(bean.timeline().findings()).containsExactly(READ);
    assertThat(bean.timeline().jvm().maxHeapBytes()).isEqualTo(-1);
    assertThatThrownBy(bean::diagnose)
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageContaining("older gcphase");
  }

  @Test
  void whatAnOlderRecordLacksIsUnknown() {
    OlderMXBean older = () -> 7;
    JsonObject record = JsonParser.parseString("{\"PauseCount\": 7}").getAsJsonObject();
    record.add("timeline", new Gson().toJsonTree(older.timeline()));
    GcPhaseMXBean bean = JsonBean.of(record);
    assertThat(bean.getPauseCount()).isEqualTo(7);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(-1);
    assertThat(bean.timeline().findings()).containsExactly(READ);
  }

  @Test
  void readsTheValuesThatTheBeanHas() throws Exception {
    GcPhaseMXBean served = new Story().young().young().bean();
    GcPhaseMXBean read = connect(GcPhaseMXBean.class, served).read();
    assertThat(read.getState()).isEqualTo(served.getState());
    assertThat(read.getLastPhaseTimings())
        .hasSizeGreaterThan(3)
        .containsExactlyEntriesOf(served.getLastPhaseTimings());
    assertThat(read.recentCollections(5)).hasSize(2).isEqualTo(served.recentCollections(5));
    assertThat(read.timeline()).usingRecursiveComparison().isEqualTo(served.timeline());
  }

  @Test
  void aCallEndsAtTheDeadlineAndTheConnectionStaysUsable() throws Exception {
    CountDownLatch pauseEnds = new CountDownLatch(1);
    Connection connection =
        connect(
            OlderMXBean.class,
            () -> {
              Uninterruptibles.awaitUninterruptibly(pauseEnds);
              return 7;
            });
    connection.setDeadline(Duration.ofMillis(50));
    assertThatThrownBy(connection::read)
        .isInstanceOf(UnreachableException.class)
        .hasMessageContaining("no answer");
    pauseEnds.countDown();
    connection.setDeadline(Connection.DEFAULT_TIMEOUT);
    assertThat(connection.read().getPauseCount()).isEqualTo(7);
  }

  private static <T> Connection connect(Class<T> type, T bean) throws JMException {
    MBeanServer server = MBeanServerFactory.newMBeanServer();
    server.registerMBean(new StandardMBean(bean, type, true), Host.name());
    return Connection.over(server);
  }
}
