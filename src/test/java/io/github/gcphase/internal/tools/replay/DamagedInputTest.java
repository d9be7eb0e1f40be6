package io.github.gcphase.internal.tools.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.GcPhaseMXBean;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Any recorded log, cut or damaged anywhere, gives a refusal or at most the whole log's pause time.
 * {@code -Dgcphase.seeds} runs more rounds.
 */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamagedInputTest {
  private static final int SEEDS = Integer.getInteger("gcphase.seeds", 6);

  /** It has no digit, because a changed digit gives a log that is just as valid. */
  private static final String NOISE = "\0\033\377\n\r \"{}[]()<>,.:-#GCms";

  static List<Path> logs() throws IOException {
    try (Stream<Path> files = Files.walk(Logs.FOLDER.getParent())) {
      return files
          .filter(f -> f.toString().matches(".*\\b(logs|saved)\\b.*\\.(log|xml|json|csv|zip)"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("logs")
  void aLog(Path file) throws IOException {
    check(Files.readAllBytes(file), SEEDS);
  }

  @Test
  void anArchive() throws IOException {
    byte[] log = Files.readAllBytes(Logs.FOLDER.resolve("g1-undo-17.log"));
    byte[] tar = ArchivesTest.tar(Map.of("gc.log", log));
    for (byte[] archive : List.of(Logs.gzip(log), tar, Logs.gzip(tar))) {
      check(archive, 4 * SEEDS);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "g1-17.log|(Pause Young.* \\d+)\\.(\\d+ms)|$1$2",
        "g1-17.log|(Pause Young.*\\.\\d)\\d\\dms|$1ms",
        "g1-17.log|(Pause Young.*\\d)ms|$1s",
        "g1-17.log|(?s)(Pause Young[^\\n]*ms.*?Pause Young[^\\n]* \\d+)M->\\S+ |$1",
        "jdk8/serial-plain.log|0\\.0(\\d+ secs)|0.$1",
        "jdk8/serial-plain.log|K\\(\\d+K\\), |''",
        "jdk8/g1-all.log|0\\.0(\\d+ secs.\\s+.Parallel Time)|0.$1",
        "openj9-gencon.xml|(<exclusive-end.* durationms=.\\d+)\\.|$1"
      })
  void aDurationThatLostBytesIsNotAddedUp(String name, String before, String after)
      throws IOException {
    GcPhaseMXBean whole = Logs.bean(name);
    GcPhaseMXBean bean = Logs.replay(Logs.text(name).replaceFirst(before, after)).bean();
    assertThat(bean.getPauseCount()).isEqualTo(whole.getPauseCount() - 1);
    assertThat(bean.getTotalPauseMillis()).isLessThan(whole.getTotalPauseMillis());
    assertThat(bean.getStatus()).startsWith("DEGRADED");
  }

  @Test
  void aBrokenConcurrentLineIsNoPause() throws IOException {
    String log = Logs.text("jdk8/g1-plain.log");
    assertThat(pauseMillis(log.replace("concurrent-mark-end", "con\0").getBytes(ISO_8859_1)))
        .isEqualTo(pauseMillis(log.getBytes(ISO_8859_1)));
  }

  private static void check(byte[] whole, int seeds) {
    double most = pauseMillis(whole);
    for (int seed = 0; seed < seeds; seed++) {
      String damaged = damage(new String(whole, ISO_8859_1), seed);
      assertThat(pauseMillis(damaged.getBytes(ISO_8859_1)))
          .as("seed %d", seed)
          .isLessThanOrEqualTo(most + 1e-6);
    }
  }

  private static double pauseMillis(byte[] bytes) {
    double millis = 0;
    try {
      for (Replay replay : Logs.replayAll(bytes, TimeRange.ALL)) {
        assertThat(Logs.printed(replay)).contains("Totals").doesNotContain("NaN", "Infinity");
        millis += Math.max(0, replay.bean().getTotalPauseMillis());
      }
    } catch (IOException e) {
      assertThat(e).hasMessageContaining("gc.log");
    }
    return millis;
  }

  private static String damage(String log, int seed) {
    Random random = new Random(31L * seed + log.length());
    String text = log;
    for (int n = seed % 6 < 2 ? 1 : 1 + random.nextInt(40); n > 0 && !text.isEmpty(); n--) {
      int at = random.nextInt(text.length());
      String before = text.substring(0, at);
      String after = text.substring(at);
      String noise = String.valueOf(NOISE.charAt(random.nextInt(NOISE.length())));
      int lost = Math.min(after.length(), 1 + random.nextInt(200));
      text =
          switch (seed % 6) {
            case 0 -> before;
            case 1 -> after;
            case 2 -> before + noise + after;
            case 3 -> before + noise + after.substring(1);
            case 4 -> before + "\0".repeat(lost) + after.substring(lost);
            default -> before + after.substring(lost);
          };
    }
    return text;
  }
}
