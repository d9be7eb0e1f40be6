package io.github.gcphase.bench;

import static java.util.Objects.requireNonNull;

import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Workload;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;

/** One remote read of every scalar attribute, beside one of the JDK's {@code LastGcInfo}. */
final class ReadBench {
  private static final int ROUNDS = 15;
  private static final int READS = 400;

  private ReadBench() {}

  static void run() throws Exception {
    ProcessBuilder command = Host.command(Jdk.current(), List.of(Host.agent()), Workload.class);
    command.command().remove("-XX:TieredStopAtLevel=1");
    try (Host host = Host.start(command)) {
      host.bean();
      host.run("churn 2000");
      MBeanServerConnection jmx = host.connection();
      ObjectName bean = Host.name();
      ObjectName young = new ObjectName("java.lang:type=GarbageCollector,name=G1 Young Generation");
      String[] scalars =
          Stream.of(jmx.getMBeanInfo(bean).getAttributes())
              .map(MBeanAttributeInfo::getName)
              .filter(name -> !name.equals("LastPhaseTimings"))
              .toArray(String[]::new);
      Rounds ours = new Rounds();
      Rounds theirs = new Rounds();
      for (int round = -15; round < ROUNDS; round++) {
        double ourMicros = micros(() -> jmx.getAttributes(bean, scalars));
        double theirMicros = micros(() -> jmx.getAttribute(young, "LastGcInfo"));
        if (round >= 0) {
          ours.add(ourMicros);
          theirs.add(theirMicros);
        }
      }
      System.out.printf(
          Locale.ROOT,
          "%d attributes take %.0f us, LastGcInfo %.0f us%n",
          scalars.length,
          ours.median(),
          theirs.median());
      ours.over(theirs).printAtMost("reading all scalar attributes, over LastGcInfo", 1.0);
    }
  }

  private static double micros(Callable<Object> read) throws Exception {
    long start = System.nanoTime();
    for (int i = 0; i < READS; i++) {
      requireNonNull(read.call());
    }
    return (System.nanoTime() - start) / 1e3 / READS;
  }
}
