package io.github.gcphase.internal.parse.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.tools.replay.Logs;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each recorded log against an independent reading, and against itself in other forms. */
class AgreementTest {
  private static final String LOGS = "io.github.gcphase.internal.tools.replay.Logs#hotSpot";

  /** These print a full pause inside a young one, which the witness would count twice. */
  private static final Set<String> NESTED = Set.of("serial-nested-11.log", "cms-failure-11.log");

  private static final Predicate<String> AT_ANY_LEVEL =
      Pattern.compile(
              "(|Full|Degenerated|HumongousTriggered)CollectionCount|PauseCount|Collector"
                  + "|(Total|Longest|Last)PauseMillis|Last(GcId|Kind|Cause|Heap.*)|.*Stall.*"
                  + "|ConcurrentMark.*Count|LostEventCount")
          .asMatchPredicate();

  @ParameterizedTest
  @MethodSource(LOGS)
  void countsThePausesThatTheWitnessCounts(String name) throws IOException {
    GcPhaseMXBean bean = Logs.bean(name);
    List<Witness.Pause> pauses = new Witness(Logs.FOLDER.resolve(name)).pauses();
    assertThat(bean.getPauseCount()).isPositive().isEqualTo(pauses.size());
    if (!NESTED.contains(name)) {
      assertThat(bean.getTotalPauseMillis()).isCloseTo(Witness.total(pauses), within(0.0005));
    }
    assertThat(bean.getCollector()).isEqualToIgnoringCase(name.replaceFirst("-.*", ""));
    assertThat(bean.getLostEventCount()).isZero();
    assertThat(bean.getStatus()).startsWith("OK: ");
  }

  /** The heap can run out at any event, and the JVM's counters then add what the parser lacks. */
  @ParameterizedTest
  @MethodSource(LOGS)
  void theParserHasCountedEachRecordedPauseByTheNextEvent(String name) throws IOException {
    Model model = new Model(Duration.ofMinutes(1), 1, Units.NO_TIME);
    AtomicReference<UnifiedLogParser> parser = new AtomicReference<>();
    parser.set(
        new UnifiedLogParser(
            event -> {
              assertThat(parser.get().pauses()).as("at %s", event).isEqualTo(model.pauseCount());
              model.accept(event);
            }));
    byte[] log = Files.readAllBytes(Logs.FOLDER.resolve(name));
    parser.get().feed(log, 0, log.length);
    assertThat(model.pauseCount()).isPositive();
  }

  @ParameterizedTest
  @MethodSource(LOGS)
  void decoratorsChangeNothing(String name) throws IOException {
    String expected = Logs.everything(Logs.bean(name), "Recent.*|.*Finding.*");
    List<Function<Redecorated, String>> decorators =
        List.of(
            line -> "",
            line -> "[" + line.tags() + "] ",
            line -> "[" + line.date() + "][4711] ",
            line -> "[" + line.epochMillis() + "ms][" + line.level() + "  ] ",
            line ->
                "[%s][%dms][%dns][3s-host][4711][4712][%s][%s   ] "
                    .formatted(
                        line.date(),
                        line.millis(),
                        line.millis() * 1_000_000,
                        line.level(),
                        line.tags()));
    for (Function<Redecorated, String> decorator : decorators) {
      String log = Redecorated.log(Logs.text(name), line -> true, decorator);
      assertThat(Logs.everything(Logs.replay(log).bean(), "Recent.*|.*Finding.*"))
          .as(log.lines().findFirst().orElseThrow())
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource(LOGS)
  void everyClockGivesTheSameWindow(String name) throws IOException {
    Predicate<String> recent = attribute -> attribute.matches("Recent.*Millis");
    String expected = Logs.attributes(Logs.bean(name), recent);
    List<Function<Redecorated, String>> clocks =
        List.of(
            line -> "[" + line.date() + "] ",
            line -> "[" + line.millis() + "ms][3s-host] ",
            line -> "[" + line.epochMillis() + "ms][ms] ",
            line -> "[" + line.millis() + "000000ns  ][ns1] ");
    for (Function<Redecorated, String> clock : clocks) {
      String log = Redecorated.log(Logs.text(name), line -> true, clock);
      assertThat(Logs.attributes(Logs.replay(log).bean(), recent)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource(LOGS)
  void lowerLevelsGiveTheSameTotals(String name) throws IOException {
    String expected = Logs.attributes(Logs.bean(name), AT_ANY_LEVEL);
    String plain = name.startsWith("zgc") ? "gc|gc,phases" : "gc";
    for (String tags : List.of(".*", plain)) {
      String log =
          Redecorated.log(
              Logs.text(name),
              line -> line.level().equals("info") && line.tags().matches(tags),
              Redecorated::usual);
      assertThat(Logs.attributes(Logs.replay(log).bean(), AT_ANY_LEVEL))
          .as(tags)
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource(LOGS)
  void theCollectorIsKnownWithoutItsBanner(String name) throws IOException {
    String log = Logs.text(name);
    String late = log.substring(log.lastIndexOf('\n', log.indexOf("GC(0)")) + 1);
    Predicate<String> counts = n -> n.matches("Collector|CollectionCount|.*Pause(Count|Millis)");
    assertThat(Logs.attributes(Logs.replay(late).bean(), counts))
        .isEqualTo(Logs.attributes(Logs.bean(name), counts));
  }
}
