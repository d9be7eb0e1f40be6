package io.github.gcphase.internal.source.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Iterables;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the findings need beyond the pauses, compared with a second log and the JVM's own beans. */
class LiveEvidenceIT {
  @TempDir Path temp;

  static Stream<Setup> setups() {
    return Setup.all().stream()
        .filter(
            setup ->
                Boolean.getBoolean("gcphase.everySetup")
                    ? setup.flags().size() == 1
                    : setup.collector().equals("G1")
                        && setup.jdk().equals(Iterables.getLast(Jdk.hosts())));
  }

  @ParameterizedTest
  @MethodSource("setups")
  void isCollected(Setup setup) throws Exception {
    Path log = temp.resolve("witness.log");
    String witness = "-Xlog:gc+cpu:file=" + log + "::filecount=0";
    try (Host host =
        Host.start(
            setup.command(
                Host.agent(), witness, "-Xms128m", "-XX:MaxGCPauseMillis=123", "-Dsecret=1"))) {
      GcPhaseMXBean bean = host.bean();
      assertThat(bean.getHeapMaxBytes()).isEqualTo(128L << 20);
      assertThat(bean.getGcFlags())
          .contains("-XX:MaxGCPauseMillis=123", setup.flags().get(0))
          .doesNotContain("secret", "javaagent");

      double beforeOwnLog = userMillisOnlyInWitness(bean, log);
      host.run("slots 100000", "churn 200", "gc");
      if (setup.collector().matches("ZGC|Shenandoah")) {
        assertThat(bean.getTotalPauseUserMillis()).as("these log no CPU times").isEqualTo(-1);
      } else {
        Await.untilAsserted(
            () ->
                assertThat(bean.getTotalPauseUserMillis())
                    .isPositive()
                    .isEqualTo(loggedUserMillis(log) - beforeOwnLog));
      }

      host.run("gc");
      for (MemoryPoolMXBean pool :
          ManagementFactory.getPlatformMXBeans(host.connection(), MemoryPoolMXBean.class)) {
        if (pool.getName().equals("Metaspace")) {
          // ZGC logs whole megabytes.
          assertThat(bean.getMetaspaceUsedBytes())
              .isCloseTo(pool.getUsage().getUsed(), withinPercentage(25));
        }
      }

      long safepoints = bean.getOtherSafepointCount();
      ManagementFactory.getPlatformMXBean(host.connection(), ThreadMXBean.class)
          .dumpAllThreads(false, false);
      Await.until("the dump is counted", () -> bean.getOtherSafepointCount() > safepoints);
      assertThat(bean.getTotalOtherSafepointMillis()).isPositive();
    }
  }

  /** Reads again if a collection falls between the two readings. */
  private static double userMillisOnlyInWitness(GcPhaseMXBean bean, Path log) throws Exception {
    double logged = loggedUserMillis(log);
    double reported = Math.max(0, bean.getTotalPauseUserMillis());
    return logged == loggedUserMillis(log) ? logged - reported : userMillisOnlyInWitness(bean, log);
  }

  private static double loggedUserMillis(Path log) throws Exception {
    return Pattern.compile("User=(\\d+)\\.(\\d\\d)s")
        .matcher(Files.readString(log))
        .results()
        .mapToInt(user -> 10 * Integer.parseInt(user.group(1) + user.group(2)))
        .sum();
  }
}
