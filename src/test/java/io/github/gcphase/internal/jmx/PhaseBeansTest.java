package io.github.gcphase.internal.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.Source;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.model.Model;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class PhaseBeansTest implements Source {
  private static final String[] ATTRIBUTES = {"Count", "LastMillis", "TotalMillis", "MaxMillis"};

  private int drains;

  @Test
  void aScrapeDrainsOnceAndThenAtMostEvery100Millis() throws JMException {
    Analysis analysis = Analysis.live(Duration.ofMinutes(1), Duration.ofSeconds(1), 0);
    Model model = analysis.model();
    for (int i = 0; i < 50; i++) {
      model.endScope(model.beginScope(Thread.currentThread(), "phase " + i, i), i + 1);
    }
    MBeanServer server = MBeanServerFactory.newMBeanServer();
    try (Engine engine = new Engine(analysis, Ticker.systemTicker(), wake -> this)) {
      new PhaseBeans(engine, server).update();
      Set<ObjectName> names = server.queryNames(new ObjectName("gcphase:type=Phase,*"), null);
      assertThat(names).hasSize(50);
      long start = System.nanoTime();
      for (ObjectName name : names) {
        assertThat(server.getAttributes(name, ATTRIBUTES)).hasSameSizeAs(ATTRIBUTES);
      }
      long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
      assertThat((long) drains).isBetween(1L, 1 + millis / 100);
    }
  }

  @Test
  void anExportThatRanOutOfMemoryIsRepeatedAndLosesNothing() throws JMException {
    Analysis analysis = Analysis.live(Duration.ofMinutes(1), Duration.ofSeconds(1), 0);
    Model model = analysis.model();
    model.endScope(model.beginScope(Thread.currentThread(), "sweep", 1), 2);
    MBeanServer server = MBeanServerFactory.newMBeanServer();
    AtomicBoolean full = new AtomicBoolean(true);
    server.addNotificationListener(
        MBeanServerDelegate.DELEGATE_NAME,
        (notification, handback) -> {
          if (full.getAndSet(false)) {
            throw new OutOfMemoryError();
          }
        },
        null,
        null);
    ObjectName name = new ObjectName("gcphase:type=Phase,name=scope.sweep");
    try (Engine engine = new Engine(analysis, Ticker.systemTicker(), wake -> this)) {
      PhaseBeans beans = new PhaseBeans(engine, server);
      beans.update();
      beans.update();
      assertThat(server.getAttribute(name, "Count")).isEqualTo(1L);
      assertThat(GcPhaseMXBeanImpl.of(engine).getLostEventCount()).isZero();
      assertThat(engine.read().currentStatus()).isEqualTo(currentStatus());
      beans.close();
      assertThat(server.isRegistered(name)).isFalse();
    }
  }

  @Test
  void aWrappedOutOfMemoryErrorIsNamedInStatus() {
    Analysis analysis = Analysis.live(Duration.ofMinutes(1), Duration.ofSeconds(1), 0);
    try (Engine engine = new Engine(analysis, Ticker.systemTicker(), wake -> this)) {
      engine.recordFailure("exporting", new IllegalArgumentException("x", new OutOfMemoryError()));
      assertThat(engine.read().currentStatus().text())
          .endsWith("exporting: java.lang.OutOfMemoryError");
    }
  }

  @Override
  public void drain(long now) {
    drains++;
  }

  @Override
  public Detail detail() {
    return Detail.FULL;
  }

  @Override
  public void setDetail(Detail detail) {}

  @Override
  public Status currentStatus() {
    return Status.ok("counting drains");
  }

  @Override
  public void close() {}
}
