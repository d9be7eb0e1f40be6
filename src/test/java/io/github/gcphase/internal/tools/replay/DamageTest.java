package io.github.gcphase.internal.tools.replay;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.Snapshot;
import io.github.gcphase.internal.parse.LogParser;
import io.github.gcphase.internal.parse.hotspot.UnifiedLogParser;
import io.github.gcphase.internal.parse.legacy.LegacyLogParser;
import io.github.gcphase.internal.parse.openj9.VerboseLogParser;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded properties of the parsers. {@code -Dgcphase.seeds} runs more rounds. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamageTest {
  private static final String LOGS = "io.github.gcphase.internal.tools.replay.Logs#all";
  private static final int SEEDS = Integer.getInteger("gcphase.seeds", 12);
  private static final List<String> NOISE =
      List.of(
          "9",
          "99999999",
          "9223372036854775807",
          "-",
          "[",
          "]",
          "][",
          "(",
          ")",
          " ",
          ":",
          ",",
          ".",
          "->",
          "ms",
          "<",
          ">",
          "\"",
          "&",
          "\0",
          "GC(",
          "\n",
          "Pause ",
          "Concurrent ");

  @ParameterizedTest
  @MethodSource(LOGS)
  void readsOfAnySizeGiveTheSameEvents(String name) {
    String log = Logs.text(name);
    List<Event> whole = new ArrayList<>();
    parse(name, log, log::length, whole::add);
    assertThat(whole).hasAtLeastOneElementOfType(Event.End.class);
    for (int most : List.of(1, 7, 200, 5000)) {
      Random random = new Random(most);
      List<Event> cut = new ArrayList<>();
      parse(name, log, () -> 1 + random.nextInt(most), cut::add);
      assertThat(cut).as("reads of up to %d bytes", most).isEqualTo(whole);
    }
  }

  @ParameterizedTest
  @MethodSource(LOGS)
  void damageNeverThrowsOrMakesATotalFall(String name) {
    for (int seed = 0; seed < SEEDS; seed++) {
      String log = damage(Logs.text(name), new Random(seed));
      Model model = new Model(Duration.ofMinutes(5), 1, NO_TIME);
      long[][] before = {totals(model)};
      parse(
          name,
          log,
          log::length,
          event -> {
            model.accept(event);
            long[] after = totals(model);
            for (int i = 0; i < after.length; i++) {
              // A count may go from 0 to -1, when the log proves not to report pauses.
              if (after[i] < before[0][i] && before[0][i] > 0) {
                throw new AssertionError("total " + i + " fell at " + event);
              }
            }
            before[0] = after;
          });
      try {
        Replay replay = Logs.replay(log);
        assertThat(Logs.printed(replay)).contains("Totals").doesNotContain("NaN", "Infinity");
        assertThat(replay.bean().getStateCode()).isZero();
      } catch (IOException e) {
        assertThat(e).hasMessageMatching("no (collection or )?pause .*|.* is not a GC log.*");
      }
    }
  }

  @ParameterizedTest
  @MethodSource(LOGS)
  void aLogCutShortNeverReportsMore(String name) {
    String log = Logs.text(name);
    Random random = new Random(1);
    Snapshot longer = snapshot(name, log);
    for (int length = log.length();
        length > 0;
        length -= 1 + random.nextInt(log.length() / SEEDS)) {
      Snapshot shorter = snapshot(name, log.substring(0, length));
      assertThat(shorter.pauses().count()).isLessThanOrEqualTo(longer.pauses().count());
      assertThat(shorter.pauses().nanos()).isLessThanOrEqualTo(longer.pauses().nanos());
      longer = shorter;
    }
  }

  private static Snapshot snapshot(String name, String log) {
    Model model = new Model(Duration.ofMinutes(5), 1, NO_TIME);
    parse(name, log, log::length, model);
    return model.snapshot(NO_TIME);
  }

  private static long[] totals(Model model) {
    Snapshot now = model.snapshot(NO_TIME);
    return LongStream.concat(
            LongStream.of(
                now.collections(),
                now.fullCollections(),
                now.pauses().count(),
                now.pauses().nanos(),
                now.pauses().longestNanos(),
                now.allocatedBytes(),
                now.lostEvents()),
            now.stats().stream())
        .toArray();
  }

  private static String damage(String log, Random random) {
    List<String> lines = log.lines().toList();
    int oneIn = 2 + random.nextInt(20);
    StringBuilder damaged = new StringBuilder();
    for (String line : lines) {
      int at = random.nextInt(line.length() + 1);
      String noise = NOISE.get(random.nextInt(NOISE.size()));
      damaged.append(
          switch (random.nextInt(oneIn) > 0 ? -1 : random.nextInt(7)) {
            case 0 -> "";
            case 1 -> line.substring(0, at) + "\n";
            case 2 -> line.substring(at) + "\n";
            case 3 -> line.substring(0, at);
            case 4 -> lines.get(random.nextInt(lines.size())) + "\n";
            case 5 ->
                line.replaceFirst("(.{" + at + "}\\D*)\\d+", "$1" + "9".repeat(1 + at % 20)) + "\n";
            case 6 -> line.substring(0, at) + noise + line.substring(at) + "\n";
            default -> line + "\n";
          });
    }
    return damaged.toString();
  }

  private static void parse(String name, String log, IntSupplier sizes, Consumer<Event> sink) {
    byte[] bytes = log.getBytes(ISO_8859_1);
    LogParser parser =
        name.endsWith(".xml")
            ? new VerboseLogParser(sink)
            : Logs.isJdk8(name) ? new LegacyLogParser(sink) : new UnifiedLogParser(sink);
    for (int offset = 0; offset < bytes.length; ) {
      int length = Math.min(sizes.getAsInt(), bytes.length - offset);
      parser.feed(bytes, offset, length);
      offset += length;
    }
    parser.finish();
  }
}
