package io.github.gcphase.internal.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Ticker;
import com.google.common.collect.ImmutableList;
import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.Detail;
import io.github.gcphase.Timeline;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.EndedSource;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.internal.jmx.MBeanRegistrations;
import io.github.gcphase.internal.parse.hotspot.UnifiedLogParser;
import io.github.gcphase.internal.source.notification.GcNotification;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;

/**
 * Initialises the classes that a collection needs, by passing a synthetic one through a private
 * model and MBean server. A class whose initialiser throws OutOfMemoryError stays unusable, for the
 * host too, and the heap may already be full at the first real collection.
 */
final class ClassPreloader {
  private static final String START =
      "[1000ns][gc,start] GC(0) Pause Young (Normal) (G1 Evacuation Pause)\n";
  private static final String REST =
      """
      [2000ns][gc,phases] GC(0)   Evacuate Collection Set: 0.1ms
      [3000ns][gc,phases] GC(0)     Object Copy (ms): Min: 0.1, Avg: 0.1, Max: 0.1, Diff: 0.0, Sum: 0.1, Workers: 1
      [4000ns][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 2M->1M(8M) 0.200ms
      """;

  private static final Status STATUS = Status.ok("preloading classes");
  private static final int MANY = 40;
  private static final long END = (2 * MANY + 1) * 1_000_000_000L;

  private final Analysis analysis = Analysis.live(Duration.ofMinutes(1), Duration.ZERO, 0);
  private final Model model = analysis.model();

  /**
   * Preloads the log parsers, the model, the findings and the timeline, without touching an MBean
   * server.
   */
  void preloadParsers() {
    byte[] start = START.getBytes(US_ASCII);
    byte[] rest = REST.getBytes(US_ASCII);
    for (Collector collector : Collector.values()) {
      UnifiedLogParser parser = new UnifiedLogParser(model);
      parser.expect(collector, 1);
      parser.feed(start, 0, start.length);
      // The progress estimate runs only while a collection is open.
      model.snapshot(1500);
      parser.feed(rest, 0, rest.length);
    }
    // The recent window and the timeline need more classes once collections are many: here
    // half of them fall into one slice of the window, which has expired by the last.
    for (int i = 1; i <= MANY; i++) {
      long time = i * (i <= MANY / 2 ? 1_000_000L : 2_000_000_000L);
      model.accept(new Event.WallClock(time, i));
      model.accept(new Event.SafepointEnd(time, 0, "ThreadDump", 2_000_000));
      model.accept(new Event.Begin(i, Kind.FULL, "Pause Full", "", time, true));
      model.accept(new Event.End(i, time + i * 3000L, i * 3000L, 2, 1));
    }
    // A threshold of zero makes the pause a finding, and a second one has them ranked.
    model.accept(new Event.OutOfMemory(END));
    String unused = analysis.read(END, Detail.FULL, STATUS).diagnosis().text();
    Timeline unusedTimeline = analysis.timeline(END);
    preloadLibraries();
  }

  /** The library classes that only some log lines, findings and getters use. */
  private static void preloadLibraries() {
    boolean unused =
        IntStream.of(1).findFirst().isPresent()
            && Stream.of(1).findFirst().isPresent()
            && Stream.of(1).noneMatch(Objects::isNull)
            && ImmutableList.of(1, 2).iterator().hasNext()
            // For the trend of a live set that rises.
            && Doubles.min(Quantiles.percentiles().index(10).compute(1.0, 2.0)) > 0;
  }

  /** Preloads the beans and their notifications. */
  void preloadBeans() throws JMException {
    // MBeanServerFactory would call the host's own MBeanServerBuilder.
    MBeanServer server =
        new MBeanServerBuilder().newMBeanServer("", null, new MBeanServerDelegate());
    try (Engine engine =
            new Engine(
                analysis,
                Ticker.systemTicker(),
                wake -> new EndedSource(Detail.FULL, () -> STATUS));
        MBeanRegistrations beans = new MBeanRegistrations(server, engine, Duration.ZERO)) {
      server.addNotificationListener(
          MBeanRegistrations.NAME, (notification, handback) -> {}, null, null);
      preloadParsers();
      server.getAttribute(MBeanRegistrations.NAME, "LastPhaseTimings");
      server.getAttribute(MBeanRegistrations.NAME, "Findings");
      String unused = GcPhaseMXBeanImpl.of(engine).describeLast();
    }
    GcNotification.Memory unusedMemory = GcNotification.Memory.NONE;
    preloadLockQueues();
  }

  /**
   * A lock's queue classes are initialised when a thread first waits for it. In JDK 25 they differ
   * between a plain lock (the engine's) and a read-write lock (the MBean server's).
   */
  private static void preloadLockQueues() {
    boolean unused = Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1), 1, NANOSECONDS);
    ReadWriteLock lock = new ReentrantReadWriteLock();
    lock.readLock().lock();
    try {
      unused = Uninterruptibles.tryLockUninterruptibly(lock.writeLock(), 1, NANOSECONDS);
    } finally {
      lock.readLock().unlock();
    }
  }
}
