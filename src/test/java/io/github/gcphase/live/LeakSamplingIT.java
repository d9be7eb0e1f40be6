package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.management.NotificationFilterSupport;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Leak suspects, on programs whose leaking line and field are known. */
class LeakSamplingIT {
  private static final String SITE = "byte[] from " + SampledLeak.class.getName() + ".remember:";
  private static final String HOLDER = ", held by static " + SampledLeak.class.getName() + ".CARTS";

  @TempDir Path temp;

  static Stream<Jdk> oldJdks() {
    return Jdk.all().stream().filter(jdk -> jdk.version() < 17);
  }

  static Stream<Jdk> withoutZgcSamples() {
    return Jdk.all().stream().filter(jdk -> jdk.version() >= 25);
  }

  /** The three JVMs sample at the same time, which takes no longer than one. */
  @Test
  void namesTheLeakAndNoCacheAndKeepsUnderThePauseThreshold() throws Exception {
    Jdk newest = Iterables.getLast(Jdk.hosts());
    try (Host leaking = start(newest, "map", Host.agent());
        Host strict = startWithoutMarkingCycles(Host.agent("pauseThreshold=100ms"));
        Host healthy = start(Jdk.current(), "none", Host.agent())) {
      assertThat(leaking.bean().leakSuspects()).contains("has not been started");
      for (Host host : List.of(healthy, strict, leaking)) {
        assertThat(host.bean().startLeakSampling(600)).startsWith("Leak sampling has started");
      }
      GcPhaseMXBean bean = leaking.bean();
      Await.untilAsserted(
          () ->
              assertThat(bean.leakSuspects())
                  .startsWith("1 leak suspect in ")
                  .contains("1. " + SITE, HOLDER)
                  .doesNotContain("secret"));
      Await.untilAsserted(
          () ->
              assertThat(strict.bean().leakSuspects())
                  .containsSubsequence("Holders were not searched for.", "leak or garbage", SITE)
                  .doesNotContain("1. "));
      Await.untilAsserted(
          () -> {
            strict.run("gc");
            assertThat(strict.bean().leakSuspects())
                .containsSubsequence("1 leak suspect", "not searched for", "1. " + SITE)
                .doesNotContain("held by");
          });
      Await.untilAsserted(
          () -> assertThat(healthy.bean().leakSuspects()).startsWith("No leak found in "));

      assertThat(bean.stopLeakSampling()).isEqualTo("Leak sampling has ended.\n");
      assertThat(leaking.recordings()).isEmpty();
      assertThat(bean.leakSuspects()).endsWith("\nLeak sampling has ended.\n");
    }
  }

  @Test
  void aWarningStartsTheSampleAndItsSuspectOutlivesTheJvm() throws Exception {
    String agent = Host.agent("autoSample=true", "record=" + temp);
    try (Host host = start(Jdk.current(), "map", agent, "-Xmx400m")) {
      GcPhaseMXBean bean = host.bean();
      NotificationFilterSupport findings = new NotificationFilterSupport();
      findings.enableType(GcPhaseMXBean.FINDING);
      List<String> messages = new CopyOnWriteArrayList<>();
      host.connection()
          .addNotificationListener(
              Host.name(), (sent, unused) -> messages.add(sent.getMessage()), findings, null);
      Await.until(
          "the live set has risen far enough",
          () -> {
            // A slower rise stands for longer once it has stopped.
            host.run("keep 3", "gc");
            return bean.getFindingCodes().contains("LIVE_SET_GROWING");
          });
      Await.untilAsserted(
          () -> assertThat(messages).anyMatch(message -> message.contains("Suspect: " + SITE)));
      assertThat(bean.getFindings().get("LIVE_SET_GROWING").suspects()).startsWith(SITE);
      assertThat(output("check", "" + host.child().pid())).contains("Suspect: " + SITE);
    }
    assertThat(output("diagnose", temp.toString()).replaceAll("\\s+", " "))
        .containsSubsequence("LIVE_SET_GROWING: ", "Suspect: " + SITE, "1. " + SITE);
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("oldJdks")
  void samplesAnOldJdkFromOutside(Jdk jdk) throws Exception {
    String source = "src/test/resources/sampling/Shop.java";
    String[] options = {"--release=8", "-Xlint:-options", "-proc:none", "-d", "" + temp, source};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options)).isZero();
    String java = jdk.tool("java");
    try (Child shop =
        Child.start(
            List.of(java, "-XX:+UseG1GC", "-Xmx256m", "-Xmn8m", "-cp", "" + temp, "Shop"))) {
      shop.awaitOut("open");
      String pid = "" + shop.pid();
      // Samples are random, so a few seconds may give too few.
      Await.untilAsserted(
          () ->
              assertThat(
                      output(
                          "diagnose",
                          pid,
                          "--seconds=1",
                          "--allocation-sites=1",
                          "--leak-suspects=3s"))
                  .containsPattern("samples.\n\n9\\d.\\d% of allocation.*\n    at Shop.browse:24")
                  .contains("1. byte[] from Shop.order:19")
                  .doesNotContain("jdk.jfr.", "\n0.0%", "Incomplete"));
    }
    if (jdk.version() == 8) {
      try (Child shop =
          Child.start(List.of(java, "-XX:+UseSerialGC", "-Xmx256m", "-cp", "" + temp, "Shop"))) {
        shop.awaitOut("open");
        assertThat(output("diagnose", "" + shop.pid(), "--seconds=1", "--allocation-sites=1"))
            .contains("Incomplete: on JDK 8");
      }
    }
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("withoutZgcSamples")
  void whereJfrGivesNoSamplesOnlyARequestTakesHistograms(Jdk jdk) throws Exception {
    try (Host host = Host.start(jdk, List.of(Host.agent(), "-XX:+UseZGC"))) {
      GcPhaseMXBean bean = host.bean();
      assertThat(bean.startLeakSampling(60)).contains("Not sampled: ", "--class-histograms");
      assertThat(bean.compareClassHistograms()).contains("The next is compared with it.");
      host.run("keep 10");
      assertThat(bean.compareClassHistograms())
          .containsPattern("grew most:\n +\\+10,\\d{3},\\d{3} bytes .* byte\\[]\n");
    }
  }

  private static Host start(Jdk jdk, String kind, String... flags) throws IOException {
    return Host.start(
        Host.command(jdk, Lists.asList("-Dkind=" + kind, "-Xmn12m", flags), SampledLeak.class));
  }

  /** Starting JFR grows the metaspace, which would otherwise start a cycle. */
  private static Host startWithoutMarkingCycles(String agent) throws IOException {
    return start(Jdk.current(), "map", agent, "-Xms512m", "-Xmx512m", "-XX:MetaspaceSize=256m");
  }

  private static String output(String... arguments) throws IOException {
    try (Child command = Child.gcphase(arguments)) {
      command.awaitExit();
      return command.out();
    }
  }
}
