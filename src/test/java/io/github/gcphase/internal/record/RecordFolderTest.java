package io.github.gcphase.internal.record;

import static io.github.gcphase.internal.record.Ending.Kind.EXIT;
import static io.github.gcphase.internal.record.Ending.Kind.FULL_HEAP;
import static io.github.gcphase.internal.record.Ending.Kind.NO_WARNING;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Endings;
import io.github.gcphase.internal.tools.replay.Logs;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordFolderTest {
  private static final long SHORT = 5000;
  private static final long DAY = 86_400_000;

  private static final GcPhaseMXBean BEAN = bean();

  @TempDir Path dir;
  private long now = 1;
  private Endings seen = Endings.UNKNOWN;

  @Test
  void aCrashLoopKeepsItsFirstFailureItsCountAndOtherServices() throws IOException {
    Path other = live("billing.jar", EXIT, SHORT);
    Path orderly = live("orders.jar", EXIT, DAY);
    Path first = live("orders.jar", FULL_HEAP, SHORT);
    List<Path> loop = new ArrayList<>();
    for (int i = 1; i <= 45; i++) {
      loop.add(live("orders.jar", FULL_HEAP, i == 5 ? DAY : SHORT));
      assertThat(seen.fullHeapCount()).isEqualTo(i);
    }
    // The last life has pruned those before it.
    List<Path> kept = new ArrayList<>(loop.subList(44 - EarlierLives.LATEST_LIVES, 45));
    kept.addAll(List.of(other, first, loop.get(4)));
    assertThat(files()).containsExactlyInAnyOrderElementsOf(kept).doesNotContain(orderly);

    live("billing.jar", EXIT, SHORT);
    assertThat(seen.last()).startsWith("EXIT: ");
    assertThat(seen.fullHeapCount()).isZero();
  }

  @Test
  void aLoopOfLivesThatDieBeforeMonitoringKeepsItsFirstFailure() throws IOException {
    String service = ServiceId.ofCommand("orders.jar").hash();
    List<Path> loop = new ArrayList<>();
    for (int i = 0; i < 40; i++, now += 1000) {
      String text =
          new Life(service, 1, "", now, false, 0, 0, -1, "")
              .recordWithoutFigures(Ending.of(FULL_HEAP, now + 100));
      Path file = Files.writeString(dir.resolve(RecordFolder.newName(1)), text);
      loop.add(Files.setLastModifiedTime(file, FileTime.fromMillis(now)));
    }
    live("orders.jar", EXIT, SHORT);
    assertThat(seen.fullHeapCount()).isEqualTo(40);
    assertThat(files()).contains(loop.get(0)).doesNotContain(loop.get(1));
  }

  @Test
  void theLastEndingSaysHowWhenAndWhy() throws IOException {
    live("orders-1.2.jar --port 8081", FULL_HEAP, 60_000);
    assertThat(seen).isEqualTo(Endings.NONE);
    live("orders-1.10.3.jar --port 8082", NO_WARNING, SHORT);
    assertThat(seen.last())
        .isEqualTo(
            "FULL_HEAP: the last JVM ended with a full heap, last seen at 1970-01-01T00:01:00Z."
                + " Its top finding: a \"leak\"");
    live("orders-2.0.jar --port 80", EXIT, SHORT);
    assertThat(seen.last()).startsWith("NO_WARNING: ");
    assertThat(seen.fullHeapCount()).isOne();
    assertThat(seen.fullHeapEpochMillis()).isEqualTo(60_001);
  }

  @Test
  void onlyEndedRecordsCountAndOnlyTheirTemporaryFilesGo() throws IOException {
    Path ended = live("a", NO_WARNING, SHORT);
    Path running = live("a", NO_WARNING, SHORT);
    Path own = live("a", NO_WARNING, SHORT);
    Path copy = Files.copy(ended, dir.resolve("incident.json"));
    Files.createSymbolicLink(dir.resolve(RecordFolder.newName(1)), copy);
    Files.writeString(dir.resolve(RecordFolder.newName(1)), "the user's notes");
    Files.writeString(dir.resolve(RecordFolder.newName(1)), RecordHeader.START);
    Files.createFile(Path.of(running + RecordFolder.TEMPORARY));
    Files.createFile(dir.resolve(RecordFolder.newName(1) + RecordFolder.TEMPORARY));
    List<Path> kept = files();
    Files.createFile(Path.of(ended + RecordFolder.TEMPORARY));
    Files.setLastModifiedTime(
        Files.createFile(dir.resolve(RecordFolder.newName(1) + RecordFolder.TEMPORARY)),
        FileTime.fromMillis(0));

    try (FileChannel writer = FileChannel.open(running, StandardOpenOption.WRITE)) {
      assertThat(writer.tryLock(RecordFolder.LOCKED_BYTE, 1, false)).isNotNull();
      assertThat(RecordFolder.endedLives(own)).extracting(EndedLife::file).containsExactly(ended);
    }
    assertThat(files()).containsExactlyInAnyOrderElementsOf(kept);
  }

  /** Does what a recorder does over one life. */
  @CanIgnoreReturnValue
  private Path live(String command, Ending.Kind kind, long millis) throws IOException {
    Path file = Files.createFile(dir.resolve(RecordFolder.newName(1)));
    String service = ServiceId.ofCommand(command).hash();
    EarlierLives earlier = new EarlierLives(RecordFolder.endedLives(file), service);
    seen = earlier.endings(-1);
    for (Path old : earlier.surplus()) {
      Files.delete(old);
    }
    Life life =
        new Life(service, 1, "", now, false, 0, 0, -1, "a \"leak\"")
            .after(seen, !earlier.lastFailed(), now);
    StringWriter text = new StringWriter();
    RecordJson.write(Ending.of(kind, now + millis), life, BEAN, Map.of(), text);
    now += millis + 1000;
    return Files.setLastModifiedTime(
        Files.writeString(file, text.toString()), FileTime.fromMillis(now));
  }

  private static GcPhaseMXBean bean() {
    try {
      return Logs.replay(
              "[1.000s][info][gc] GC(0) Pause Young (Allocation Failure) 9M->1M(32M) 1.000ms\n")
          .bean();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(dir)) {
      return files.toList();
    }
  }
}
