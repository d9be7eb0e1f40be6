package io.github.gcphase.internal.source.openj9;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.google.common.base.Ticker;
import io.github.gcphase.Detail;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.Source;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.internal.source.dedup.LocalSource;
import io.github.gcphase.internal.source.dedup.LogWatchdog;
import io.github.gcphase.internal.source.notification.CollectorBean;
import io.github.gcphase.internal.source.notification.GcNotification;
import io.github.gcphase.internal.source.notification.GcNotificationQueue;
import io.github.gcphase.internal.tools.replay.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The test acts as the JVM: it counts collections, sends notifications and appends to the log. */
class OpenJ9SourceTest {
  private static final long NOTIFIED_MILLIS = 2;
  private static final CollectorBean SCAVENGE =
      new CollectorBean("scavenge", Collector.OPENJ9, Kind.YOUNG, CollectorBean.Role.COLLECTIONS);

  @TempDir Path dir;
  private final Analysis analysis = Analysis.live(Duration.ofMinutes(5), Duration.ofMillis(500), 0);
  private final Model model = analysis.model();
  private final Scavenges scavenges = new Scavenges();
  private final List<GcNotification> notified = new ArrayList<>();
  private Source source;
  private Path file;
  private long counted = 7;
  private long now = Duration.ofHours(1).toNanos();

  @ParameterizedTest
  @ValueSource(strings = {"gencon", "gencon-trouble", "balanced", "concurrent-scavenge"})
  void aFileThatGrowsInPiecesGivesTheSameAsItsReplay(String policy) throws IOException {
    String log = Logs.text("openj9-" + policy + ".xml");
    start("", "");
    Random random = new Random(1);
    List<GcState> states = new ArrayList<>();
    for (int at = 0; at < log.length(); ) {
      int end = Math.min(log.length(), at + 1 + random.nextInt(90));
      append(log.substring(at, end));
      states.add(read().getState());
      at = end;
    }
    assertThat(states).contains(policy.contains("scavenge") ? GcState.MINOR : GcState.MAJOR);
    assertThat(Logs.everything(read(), "Recent.*|Status"))
        .isEqualTo(Logs.everything(Logs.replay(log).bean(), "Recent.*|Status"));
  }

  @Test
  void whatCameBeforeTheStartIsNotCounted() throws IOException {
    String cut = scavenges.next() + scavenges.next();
    start("", Scavenges.HEADER + cut.substring(0, cut.length() - 150));
    append(cut.substring(cut.length() - 150));
    collect(true);
    assertPauses(1, 0);
    assertThat(read().getStatus()).isEqualTo("OK: notifications and the verbose GC log " + file);
    assertThat(read().getRecentPauseMaxMillis()).isEqualTo(Scavenges.MILLIS);
    now += 2 * LogWatchdog.GRACE_NANOS;
    assertPauses(1, 0);
    assertThat(read().getLostEventCount()).isZero();
  }

  @Test
  void notificationsReplaceAStoppedLogUntilItGrowsAgain() throws IOException {
    start("", Scavenges.HEADER);
    collect(true);
    collect(false);
    assertPauses(1, 0);
    now += LogWatchdog.GRACE_NANOS + 1;
    assertPauses(1, 1);
    now += LogWatchdog.LONGEST_WAIT_NANOS;
    collect(false);
    assertPauses(1, 2);
    assertThat(read().getStatus())
        .startsWith("DEGRADED: notifications only")
        .contains("stopped writing");
    assertThat(read().getLostEventCount()).isEqualTo(1);
    now += LogWatchdog.LONGEST_WAIT_NANOS;
    collect(true);
    assertPauses(1, 3);
    collect(true);
    assertPauses(2, 3);
    assertThat(read().getStatus()).startsWith("OK");
  }

  @Test
  void aDeletedFile() throws IOException {
    start("", Scavenges.HEADER);
    Files.delete(file);
    collect(false);
    assertPauses(0, 1);
    now += LogWatchdog.LONGEST_WAIT_NANOS;
    assertThat(read().getStatus()).startsWith("DEGRADED").contains("deleted");
  }

  @Test
  void followsARotationPastFilesOfAnEarlierJvm() throws IOException {
    Path stale =
        Files.writeString(dir.resolve("gc.xml.002"), scavenges.next().replace("id=\"", "id=\"99"));
    Files.setLastModifiedTime(stale, FileTime.from(Instant.now().minusSeconds(600)));
    start(",3,2", Scavenges.HEADER);
    for (int i = 1; i <= 20; i++) {
      collect(true);
      if (i % 2 == 0) {
        rotate(i / 2 % 3 + 1);
      }
      if (i % 3 != 0) {
        assertPauses(i, 0);
      }
    }
    assertThat(read().getLostEventCount()).isZero();
  }

  @Test
  void aRotationThatOutrunsTheReaderLosesNoPause() throws IOException {
    start(",2,1", Scavenges.HEADER);
    collect(true);
    assertPauses(1, 0);
    for (int i = 1; i <= 4; i++) {
      rotate(i % 2 + 1);
      collect(true);
    }
    assertPauses(1, 4);
    assertThat(read().getStatus()).contains("overwritten");
    now += LogWatchdog.LONGEST_WAIT_NANOS;
    assertThat(read().getStatus()).startsWith("OK").endsWith(".001");
    collect(true);
    assertPauses(2, 4);
  }

  @Test
  void lateNotificationsAcrossChangesOfDetail() throws IOException {
    start("", Scavenges.HEADER);
    counted++;
    append(scavenges.next());
    source.setDetail(Detail.OFF);
    // One sum for that collection and for one that was counted while the log was not read.
    counted++;
    append(scavenges.next());
    source.setDetail(Detail.FULL);
    assertThat(read().getStatus()).startsWith("OK");
    notified.add(
        new GcNotification(
            SCAVENGE, counted, 0, 2, now, 4_000_000, "", "", GcNotification.Memory.NONE));
    assertThat(read().getPauseCount()).isEqualTo(2);
    collect(true);
    assertThat(read().getPauseCount()).isEqualTo(3);
    assertThat(read().getTotalPauseMillis()).isEqualTo(2 * Scavenges.MILLIS);
  }

  @Test
  void withoutTheOptionPausesComeFromNotifications() {
    start(List.of());
    notifyOne();
    assertPauses(0, 1);
    assertThat(read().getStatus()).startsWith("DEGRADED").contains("-Xverbosegclog");
  }

  private void start(String rotation, String content) throws IOException {
    file = Files.writeString(dir.resolve(rotation.isEmpty() ? "gc.xml" : "gc.xml.001"), content);
    start(List.of("-Xverbosegclog:" + dir.resolve("gc.xml") + rotation));
  }

  private void start(List<String> arguments) {
    VerboseLogFiles name = new VerboseLogFiles(arguments, 1, Instant.now().minusSeconds(300));
    GcNotificationQueue queue = mock(GcNotificationQueue.class);
    when(queue.countsPauses()).thenReturn(true);
    when(queue.isSupported()).thenReturn(true);
    when(queue.collectorName()).thenReturn("OpenJ9");
    when(queue.jvmPauses()).thenAnswer(call -> counted);
    doAnswer(
            call -> {
              call.<Queue<GcNotification>>getArgument(0).addAll(notified);
              notified.clear();
              return null;
            })
        .when(queue)
        .drainTo(any(), anyLong());
    Ticker clock = mock(Ticker.class);
    when(clock.read()).thenAnswer(call -> now);
    // The test's own heap and wall clock are not those of the log.
    Consumer<Event> sink =
        event -> {
          if (!(event instanceof Event.HeapInUse || event instanceof Event.WallClock)) {
            model.accept(event);
          }
        };
    source = new LocalSource(queue, new OpenJ9Log(name, sink), Options.DEFAULTS, sink, clock);
  }

  private void collect(boolean logged) throws IOException {
    if (logged) {
      append(scavenges.next());
    }
    notifyOne();
  }

  private void notifyOne() {
    counted++;
    notified.add(
        new GcNotification(
            SCAVENGE,
            counted,
            0,
            1,
            now,
            NOTIFIED_MILLIS * 1_000_000,
            "end of minor GC",
            "",
            GcNotification.Memory.NONE));
  }

  private void rotate(int number) throws IOException {
    append("</verbosegc>\n");
    file = Files.writeString(dir.resolve("gc.xml.00" + number), Scavenges.HEADER);
  }

  private void append(String text) throws IOException {
    Files.writeString(file, text, APPEND);
  }

  private GcPhaseMXBean read() {
    source.drain(now);
    return GcPhaseMXBeanImpl.of(analysis.read(now, source.detail(), source.currentStatus()));
  }

  private void assertPauses(long logged, long onlyNotified) {
    GcPhaseMXBean bean = read();
    assertThat(bean.getPauseCount()).isEqualTo(logged + onlyNotified);
    assertThat(bean.getTotalPauseMillis())
        .isEqualTo(logged * Scavenges.MILLIS + (double) (onlyNotified * NOTIFIED_MILLIS));
  }
}
