package io.github.gcphase.bench;

import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;

/** One target JVM, polled through {@code serve} while it is idle and while it works. */
record ProgressRun(List<Poll> idle, List<Poll> busy, List<ProgressLog.Collection> collections) {
  static final int ROUNDS = 15;
  static final int POLL_MILLIS = 10;
  private static final int WARM_UP_POLLS = 300;
  private static final int IDLE_POLLS = 30;
  private static final ObjectName BEAN = Host.name();
  private static final String[] NOW = {"State", "Paused", "PercentComplete", "RemainingMillis"};

  record Poll(long sent, long answered, String state, boolean paused, double percent) {
    long time() {
      return sent + nanos() / 2;
    }

    long nanos() {
      return answered - sent;
    }
  }

  static ProgressRun of(List<String> flags, ProgressWorkload.Shape shape, long seed)
      throws IOException, JMException {
    Path log = Files.createTempFile("progress", ".log");
    List<String> command = new ArrayList<>(List.of(Jdk.current().tool("java"), "-Xms1g", "-Xmx1g"));
    command.addAll(flags);
    command.addAll(List.of(ProgressLog.flag(log), "-cp", "target/test-classes"));
    command.addAll(List.of(ProgressWorkload.class.getName(), shape.name(), "" + ROUNDS, "" + seed));
    try (Child target = Child.start(command)) {
      target.awaitOut("ready");
      int port = Child.freePort();
      try (Child serve = Child.gcphase("serve", "" + target.pid(), "--port", "" + port)) {
        serve.awaitOut(Host.url(port));
        try (JMXConnector connector = Host.connect(port)) {
          return watch(target, connector.getMBeanServerConnection(), log);
        }
      }
    } finally {
      Files.delete(log);
    }
  }

  private static ProgressRun watch(Child target, MBeanServerConnection jmx, Path log)
      throws IOException, JMException {
    Await.until(
        "serve reads the log",
        () -> jmx.getAttribute(BEAN, "Status").toString().matches("OK.*GC log.*"));
    for (int i = 0; i < WARM_UP_POLLS; i++) {
      jmx.getAttributes(BEAN, NOW);
    }
    List<Poll> idle = new ArrayList<>();
    List<Poll> busy = new ArrayList<>();
    // Idle polls stand on both sides, so that neither sort has the warmer code.
    poll(jmx, IDLE_POLLS, idle);
    target.send("");
    while (!target.out().contains("done")) {
      if (!target.process().isAlive()) {
        throw new IOException("the target ended: " + target.err());
      }
      poll(jmx, 10, busy);
    }
    poll(jmx, IDLE_POLLS, idle);
    return new ProgressRun(idle, busy, ProgressLog.read(log));
  }

  private static void poll(MBeanServerConnection jmx, int times, List<Poll> polls)
      throws IOException, JMException {
    for (int i = 0; i < times; i++) {
      LockSupport.parkNanos(POLL_MILLIS * 1_000_000L);
      long sent = System.nanoTime();
      List<Attribute> now = jmx.getAttributes(BEAN, NOW).asList();
      polls.add(
          new Poll(
              sent,
              System.nanoTime(),
              (String) now.get(0).getValue(),
              (Boolean) now.get(1).getValue(),
              (Double) now.get(2).getValue()));
    }
  }

  /** Returns the polls inside a collection, without those in a young one that interrupts it. */
  List<Poll> inside(ProgressLog.Collection collection) {
    List<ProgressLog.Collection> inner =
        collections.stream()
            .filter(other -> other.start() > collection.start() && collection.holds(other.start()))
            .toList();
    return busy.stream()
        .filter(poll -> collection.holds(poll.time()))
        .filter(poll -> inner.stream().noneMatch(other -> other.holds(poll.time())))
        .toList();
  }
}
