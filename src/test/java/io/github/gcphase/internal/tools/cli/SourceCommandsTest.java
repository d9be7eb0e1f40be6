package io.github.gcphase.internal.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.record.RecordJson;
import io.github.gcphase.internal.tools.replay.Logs;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every command reads logs and records, whole or in a range. */
class SourceCommandsTest {
  /** A JVM that died of a leak after 13 pauses. The leak's finding cleared before the end. */
  private static final String DIED = "src/test/resources/records/version-1.json";

  private static final String EXITED = "src/test/resources/records/version-1-g1.json";

  @TempDir Path dir;

  private record Output(int exit, String out, String err) {
    String words() {
      return out.replaceAll("\\s+", " ");
    }

    JsonObject json() {
      return JsonParser.parseString(out).getAsJsonObject();
    }
  }

  @Test
  void checkJudgesAllOfALogOrOnlyItsRange() throws IOException {
    String log = logWithABadMinute();
    Output whole = run("check", log);
    assertThat(whole.exit).isIn(1, 2);
    assertThat(whole.out)
        .hasLineCount(1)
        .contains("Began at uptime ", "RecentPauseMaxMillis=600ms;;;0 RecentPausePercent=1.");
    Output calm = run("check", log, "--from", "20m");
    assertThat(calm.exit).isZero();
    assertThat(calm.out).contains("no findings", "RecentPauseMaxMillis=5ms");
    assertThat(run("check", log, "-A", "RecentPauseMaxMillis", "-c", "599").exit).isEqualTo(2);
    assertThat(run("check", log, "-A", "recentpausemaxmillis", "-c", "600").exit).isZero();
  }

  @Test
  void aPauseThresholdIsAGateAndSetsTheFindings() throws IOException {
    String log = logWithABadMinute();
    Output strict = run("check", log, "--from=20m", "--pause-threshold=4,5ms");
    assertThat(strict.exit).isOne();
    assertThat(strict.out).contains("RecentPauseMaxMillis 5ms (warning: over 4.5)");
    assertThat(run("check", log, "--from=20m", "--pause-threshold=5").out)
        .doesNotContain("(warning: over");
    assertThat(run("diagnose", log, "--from=20m").out).doesNotContain("LONG_PAUSE:");
    assertThat(run("diagnose", log, "--from=20m", "--pause-threshold=4ms").out)
        .contains("LONG_PAUSE:");
    assertThat(run("diagnose", DIED, "--pause-threshold=125ms").words())
        .contains("LONG_PAUSE: 4 pauses reached the threshold of 125 ms. The longest took 188 ms.");
  }

  @Test
  void aRecordCountsItsEndingAndTheFindingsThatCleared() {
    Output check = run("check", DIED);
    assertThat(check.exit).isEqualTo(2);
    assertThat(check.out)
        .startsWith("GCPHASE CRITICAL - the JVM ended with a full heap")
        .contains("LIVE_SET_GROWING: ", "Also: OUT_OF_MEMORY.", "RecentPauseMaxMillis=188.274ms");
    assertThat(run("diagnose", DIED).words())
        .startsWith("The JVM ended with a full heap")
        .containsSubsequence("CRITICAL LIVE_SET_GROWING:", "cleared at", "OUT_OF_MEMORY:")
        .contains("13 pauses took 1.19 s");
    assertThat(run("replay", DIED).words()).contains("Paused 1191.178 ms, 22.74% of the time");
    assertThat(run("replay", "--json", DIED).json().get("FindingCodes").getAsString())
        .isEqualTo("LIVE_SET_GROWING,OUT_OF_MEMORY");
  }

  @Test
  void aJvmThatHasEndedHasNoTimeUntilItsHeapIsFull() throws IOException {
    JsonObject record = JsonParser.parseString(Files.readString(Path.of(DIED))).getAsJsonObject();
    record.addProperty("HeapFullInMillis", 3487);
    record.addProperty("LiveSetGrowthBytesPerHour", 5000);
    String file = Files.writeString(dir.resolve("a.json"), record.toString()).toString();
    assertThat(run("check", file).out).contains("PerHour=5000").doesNotContain("HeapFullIn");
    assertThat(run("replay", "--json", file).out).contains("\"HeapFullInMillis\":-1");
  }

  @Test
  void aRangeOfARecordHasOnlyItsOwnFiguresAndFindings() {
    Output check = run("check", DIED, "--to", "4s");
    assertThat(check.exit).as(check.out).isZero();
    assertThat(check.out).contains("RecentPauseMaxMillis=67.275ms");
    JsonObject range = run("replay", "--json", DIED, "--to", "4s").json();
    assertThat(range.get("PauseCount").getAsInt()).isEqualTo(3);
    assertThat(range.get("TotalPauseMillis").getAsDouble()).isEqualTo(139.603);
    assertThat(range.get("LiveSetBytes").getAsLong()).isEqualTo(-1);
    assertThat(run("diagnose", DIED, "--to", "4s").out).startsWith("No problem found.");
    assertThat(run("diagnose", DIED, "--from", "1h").err).contains("no JVM was monitored");
  }

  @Test
  void theTimeAfterTheLastStopIsHealthyInARecordAsInItsLog() throws IOException {
    String record = recordOf(logWithABadMinute());
    assertThat(run("check", record, "--from=650s", "--to=700s").out).contains("LONG_PAUSE");
    Output after = run("check", record, "--from=662s", "--to=700s");
    assertThat(after.exit).as(after.out).isZero();
  }

  @Test
  void aStricterThresholdKeepsARecordCritical() throws IOException {
    Path log = Path.of(logWithABadMinute());
    Files.writeString(log, Files.readString(log).replace(" 600.000ms", " 900.000ms"));
    String record = recordOf(log.toString());
    assertThat(run("check", record).out).startsWith("GCPHASE CRITICAL - LONG_PAUSE");
    assertThat(run("check", record, "--pause-threshold=200ms").out)
        .startsWith("GCPHASE CRITICAL - LONG_PAUSE");
  }

  @Test
  void aDamagedLogBesideARecordIsNamed() throws IOException {
    Files.copy(Path.of(EXITED), dir.resolve("a.json"));
    Files.writeString(dir.resolve("notes.txt"), "no log");
    assertThat(run("check", dir.toString()).out).doesNotContain("UNKNOWN");
    Files.write(
        dir.resolve("gc.log.gz"), new byte[] {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, 0, 3, 1, 99});
    assertThat(run("check", dir.toString()).out).contains("gc.log.gz", "truncated");
  }

  @Test
  void aClockThatIsSetBackLeavesALogComplete() throws IOException {
    StringBuilder log = new StringBuilder();
    for (int i = 1; i < 60; i++) {
      log.append(
          Text.format(
              "[2025-03-01T03:00:%02d.000+0000][%d.000s][info][gc] GC(%d) Pause Young (Allocation Failure) 90M->10M(256M) 5.000ms\n",
              i < 30 ? i : i - 20, i, i - 1));
    }
    JsonObject json =
        run("replay", "--json", Files.writeString(dir.resolve("gc.log"), log).toString()).json();
    assertThat(json.get("PauseCount").getAsInt()).isEqualTo(59);
    assertThat(json.get("Status").getAsString()).startsWith("OK");
  }

  @Test
  void ofSeveralJvmsTheWorstDecidesAndTheLatestComesFirst() throws IOException {
    Files.copy(Path.of(DIED), dir.resolve("a.json"));
    Files.copy(Path.of(EXITED), dir.resolve("b.json"));
    assertThat(run("check", dir.toString()).out)
        .contains("CRITICAL - ", "(life 1 of 2), the worst of 2 JVMs: the JVM ended with a full");
    assertThat(run("diagnose", dir.toString()).out)
        .containsSubsequence("(life 2 of 2)", "exited in an orderly way", "(life 1 of 2)");
    logWithABadMinute();
    assertThat(run("replay", "--json", dir.toString()).out).hasLineCount(3);
  }

  @Test
  void whatCannotBeJudgedIsUnknownAndNotOk() throws IOException {
    String untimed = "[gc] GC(0) Pause Young (Allocation Failure) 9M->1M(32M) 9000.000ms\n";
    Path log = Files.writeString(dir.resolve("untimed.log"), untimed);
    assertThat(run("check", log.toString()).out).contains("UNKNOWN - findings need a log with");
    assertThat(run("compare", log.toString(), DIED).err).contains("a log needs timestamps");
    assertThat(run("check", "pom.xml").out).startsWith("GCPHASE UNKNOWN - pom.xml is not a GC log");
    Path damaged = Files.writeString(dir.resolve("c.json"), "{\"formatVersion\":1,");
    assertThat(run("check", DIED, damaged.toString(), "--to=4s").out)
        .startsWith("GCPHASE UNKNOWN - " + damaged + ": the record is damaged");
  }

  @Test
  void aMissingSourceKeepsTheReleasedExitCodes() {
    assertThat(run("check", "missing.log").exit).isEqualTo(3);
    Map.of("diagnose", 2, "replay", 1, "report", 1)
        .forEach(
            (command, exit) -> {
              Output output = run(command, "missing.log");
              assertThat(output.exit).as(command).isEqualTo(exit);
              assertThat(output.err)
                  .startsWith("gcphase: there is no file 'missing.log'")
                  .hasLineCount(1);
            });
    assertThat(run("compare", DIED, "missing.log").exit).isOne();
    assertThat(run("diagnose", DIED, "--humongous-sites=1").err).startsWith("Sampling needs one");
  }

  @Test
  void compareTakesAnyTwoKindsOfSource() throws IOException {
    String log = logWithABadMinute();
    JsonObject json = run("compare", "--json", "--from=1s", DIED, log).json();
    assertThat(json.keySet())
        .containsExactly(
            "verdict summary before after measures phases settings findings notes".split(" "));
    assertThat(json.getAsJsonObject("before").get("kind").getAsString()).isEqualTo("RECORD");
    assertThat(json.get("summary").getAsString()).contains("LIVE_SET_GROWING no longer alerts");
    assertThat(run("compare", log, log).out).startsWith("No difference");
    assertThat(run("compare", DIED, EXITED).words()).contains("collector Serial -> G1");
  }

  private String recordOf(String log) throws IOException {
    GcPhaseMXBean bean = Logs.replay(Files.readString(Path.of(log))).bean();
    JsonObject record = RecordJson.of(bean, Ending.of(Ending.Kind.EXIT, 1));
    return Files.writeString(dir.resolve("record.json"), record.toString()).toString();
  }

  /** An hour with a pause of 5 ms each second, but of 600 ms in the eleventh minute. */
  private String logWithABadMinute() throws IOException {
    StringBuilder log = new StringBuilder("[0.010s][info][gc] Using Parallel\n");
    for (int i = 1; i <= 3600; i++) {
      log.append(
          Text.format(
              "[%d.000s][info][gc] GC(%d) Pause Young (Allocation Failure) 90M->10M(256M) %d.000ms\n",
              i, i - 1, i / 60 == 10 ? 600 : 5));
    }
    return Files.writeString(dir.resolve("gc.log"), log).toString();
  }

  private static Output run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.commandLine(arguments)
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(arguments);
    return new Output(exit, out.toString(), err.toString());
  }
}
