package io.github.gcphase.internal.tools.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;

import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.client.Connection;
import io.github.gcphase.internal.tools.replay.TimeRange;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import io.github.gcphase.internal.tools.sources.LiveReader;
import io.github.gcphase.internal.tools.sources.SourceReader;
import io.github.gcphase.internal.tools.watch.Story;
import io.github.gcphase.testing.Host;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.management.MBeanServer;
import javax.management.MBeanServerConnection;
import javax.management.MBeanServerFactory;
import javax.management.StandardMBean;
import org.junit.jupiter.api.Test;

class DiagnosisPrinterTest {
  private static final String SITE = "com.example." + "deep.".repeat(20) + "Cart.add(Cart.java:7)";

  private final GcPhaseMXBean bean =
      mock(GcPhaseMXBean.class, delegatesTo(new Story().young().bean()));

  @Test
  void theLastEndingLeadsAndTheFindingsFollowByRankWithSuspectsAndEpisodes() {
    doReturn("FULL_HEAP: the last JVM ended so.").when(bean).getLastEnding();
    doReturn(
            Map.of(
                "A",
                new Finding(2, "A", "CRITICAL", "A symptom.", "", -1, -1, -1, 1, -1, -1, "", -1),
                "B",
                new Finding(
                    1, "B", "WARNING", "A cause.", "Do so.", 0, -1, 9000, 3, 50, 20, SITE, -1)))
        .when(bean)
        .getFindings();
    assertThat(lines(JvmHistory.of("JVM 7", bean, List.of())))
        .startsWith(
            "FULL_HEAP: the last JVM ended so.",
            "",
            "WARNING B: A cause. Suspect:",
            "  " + SITE + ".",
            "  Began 0.000 s into the log, first alerted 9.000 s into the log, 3 episodes, lost an estimated",
            "  50.0 ms in all, longest pause 20.0 ms.",
            "  Do so.",
            "CRITICAL A: A symptom.");
  }

  @Test
  void aReadOnlyLoginStillGetsTheFindings() throws Exception {
    doReturn(
            Map.of(
                "A",
                new Finding(
                    1, "A", "WARNING", "It is so.", "Do this.", -1, -1, 0, 1, -1, -1, "", -1)))
        .when(bean)
        .getFindings();
    MBeanServer server = MBeanServerFactory.newMBeanServer();
    server.registerMBean(new StandardMBean(bean, GcPhaseMXBean.class, true), Host.name());
    MBeanServerConnection readOnly = mock(MBeanServerConnection.class, delegatesTo(server));
    doThrow(new SecurityException()).when(readOnly).invoke(any(), any(), any(), any());
    Duration time = Duration.ofMinutes(1);
    try (LiveReader live = new LiveReader(target -> Connection.over(readOnly), time, time)) {
      SourceReader reader =
          new SourceReader(TimeRange.ALL, null, live, new PrintWriter(Writer.nullWriter()));
      assertThat(lines(reader.read(List.of("127.0.0.1:1"), time).jvms().get(0)))
          .startsWith("WARNING A: It is so.", "  Do this.")
          .anyMatch(line -> line.startsWith("This login is read-only"));
    }
  }

  private static List<String> lines(JvmHistory jvm) {
    return new DiagnosisPrinter(jvm, 100)
        .rows().stream().map(row -> row.render(Integer.MAX_VALUE, false)).toList();
  }
}
