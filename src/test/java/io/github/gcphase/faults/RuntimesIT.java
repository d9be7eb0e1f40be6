package io.github.gcphase.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hosts that lack something, or bring something of their own. */
class RuntimesIT {
  @TempDir Path temp;

  @Test
  void withoutJdkManagementTheCountersServe() throws Exception {
    try (Trial trial =
        Trial.start(temp, "--limit-modules=java.instrument,java.management.rmi,jdk.naming.rmi")) {
      trial.run("collect 5", "gc");
      trial.assertCountedOnce();
      GcPhaseMXBean bean = trial.bean();
      assertThat(bean.getFullCollectionCount()).isEqualTo(1);
      assertThat(bean.getStatus())
          .startsWith("DEGRADED: the JVM's counters")
          .contains("jdk.management");
      assertThat(bean.getLostEventCount()).isZero();
      assertThat(bean.getLastHumongousTotal()).isEqualTo(-1);
      trial.assertEndsClean();
    }
  }

  @Test
  void withoutJdkAttachNothingIsMissed() throws Exception {
    String modules =
        "--limit-modules=java.instrument,java.management.rmi,jdk.naming.rmi,jdk.management,jdk.jfr";
    try (Trial trial = Trial.start(temp, modules)) {
      trial.assertUntouched();
      trial.assertEndsClean();
    }
  }

  @Test
  void withoutLoggingOrAnyOtherModule() throws Exception {
    try (Trial trial =
        Trial.start(temp, "--limit-modules=java.instrument,jdk.management,jdk.jfr")) {
      trial.run("bad-listeners", "collect 3", "await-phases");
      assertThat(trial.folder().resolve("gc.log")).content().contains("Pause Young");
      trial.assertEndsClean();
    }
  }

  @Test
  void underEpsilonTheReaderAllocatesNothing() throws Exception {
    try (Trial trial =
        Trial.start(
            temp, "-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC", "-XX:+AlwaysPreTouch")) {
      // A listener makes the reader wake five times a second.
      trial.run("bad-listeners", "gc");
      ThreadMXBean threads =
          ManagementFactory.getPlatformMXBean(trial.host.connection(), ThreadMXBean.class);
      long reader =
          Arrays.stream(threads.dumpAllThreads(false, false))
              .filter(thread -> thread.getThreadName().equals("gcphase-reader"))
              .findAny()
              .orElseThrow()
              .getThreadId();
      awaitWakings(threads, reader);
      long allocated = threads.getThreadAllocatedBytes(reader);
      awaitWakings(threads, reader);
      assertThat(threads.getThreadAllocatedBytes(reader)).isEqualTo(allocated);

      GcPhaseMXBean bean = trial.bean();
      assertThat(bean.getCollector()).isEqualTo("Epsilon");
      assertThat(bean.getStatus()).isEqualTo(Trial.HEALTHY);
      assertThat(bean.getPauseCount()).isEqualTo(trial.witness.pauses().size()).isZero();
      assertThat(bean.getLostEventCount()).isZero();
      trial.assertEndsClean();
    }
  }

  @Test
  void aHostWithItsOwnOldGuava() throws Exception {
    String path = Child.tool("guava.jar") + File.pathSeparator + Trial.TEST_CLASSES;
    try (Trial trial = Trial.start(temp, "-cp", path)) {
      trial.run("old-guava", "collect 3", "await-phases");
      trial.assertUntouched();
      assertThat(trial.host.connection().getMBeanInfo(Host.name()).getAttributes()).isNotEmpty();
      trial.assertEndsClean();
    }
  }

  private static void awaitWakings(ThreadMXBean threads, long id) {
    long waits = threads.getThreadInfo(id).getWaitedCount();
    Await.until("it wakes", () -> threads.getThreadInfo(id).getWaitedCount() > waits + 2);
  }
}
