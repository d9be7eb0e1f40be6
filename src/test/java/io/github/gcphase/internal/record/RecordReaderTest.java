package io.github.gcphase.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.Finding;
import io.github.gcphase.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordReaderTest {
  /** Written by the agent in a JVM that leaked. Never change it: users have such files. */
  private static final Path SAMPLE = Path.of("src/test/resources/records/version-1.json");

  private final List<String> problems = new ArrayList<>();
  @TempDir Path dir;

  @Test
  void opensTheSampleOfVersion1() throws IOException {
    JsonObject life = Iterables.getOnlyElement(RecordReader.read(SAMPLE, problems::add));
    assertThat(RecordJson.GSON.fromJson(life.get("ending"), Ending.class).kind())
        .isEqualTo(Ending.Kind.FULL_HEAP);
    assertThat(life.get("PauseCount").getAsLong()).isEqualTo(13);
    Timeline timeline = RecordJson.GSON.fromJson(life.get("timeline"), Timeline.class);
    assertThat(timeline.jvm().flags()).containsExactly("-Xmx48m", "-XX:+UseSerialGC");
    assertThat(timeline.longestCollections()).hasSize(13);
    assertThat(timeline.findings())
        .extracting(Finding::code)
        .containsExactly("LIVE_SET_GROWING", "OUT_OF_MEMORY");
  }

  @ParameterizedTest
  @ValueSource(strings = {"version-1.json", "version-1-g1.json"})
  void keepsEveryStoredValueAndAddsTheNewerFieldsAsUnknown(String name) throws IOException {
    Path file = SAMPLE.resolveSibling(name);
    JsonObject life = Iterables.getOnlyElement(RecordReader.read(file, problems::add));
    assertOnlyUnknownsAdded(JsonParser.parseString(Files.readString(file)), life);
    assertThat(life.keySet()).containsAll(RecordJson.GETTERS.keySet());
    // Gson gives a missing field 0 or null, so the values would then differ.
    Timeline timeline = RecordJson.GSON.fromJson(life.get("timeline"), Timeline.class);
    assertThat(RecordJson.GSON.toJsonTree(timeline)).isEqualTo(life.get("timeline"));
    assertThat(timeline.findings()).isNotEmpty().allMatch(f -> f.lostMillis() == -1);
    assertThat(life.getAsJsonObject("Findings").asMap().values())
        .isNotEmpty()
        .allMatch(row -> row.getAsJsonObject().get("suspects").getAsString().isEmpty());
  }

  private static void assertOnlyUnknownsAdded(@Nullable JsonElement stored, JsonElement read) {
    if (read instanceof JsonObject fields) {
      JsonObject old = stored == null ? new JsonObject() : stored.getAsJsonObject();
      assertThat(fields.keySet().containsAll(old.keySet())).isTrue();
      fields.asMap().forEach((key, value) -> assertOnlyUnknownsAdded(old.get(key), value));
    } else if (read instanceof JsonArray items) {
      for (int i = 0; i < items.size(); i++) {
        assertOnlyUnknownsAdded(
            stored == null ? null : stored.getAsJsonArray().get(i), items.get(i));
      }
    } else if (stored == null) {
      assertThat(read.getAsString()).isIn("-1", "", "false");
    } else {
      assertThat(read).isEqualTo(stored);
    }
  }

  @Test
  void opensARecordThatAnEditorHasSaved() throws IOException {
    String indented =
        new GsonBuilder()
            .setPrettyPrinting()
            .create()
            .toJson(JsonParser.parseString(Files.readString(SAMPLE)));
    Path copy = Files.writeString(dir.resolve("a.txt"), "\uFEFF" + indented.replace("\n", "\r\n"));
    assertThat(RecordReader.isRecord(copy)).isTrue();
    assertThat(RecordReader.read(dir, problems::add))
        .isEqualTo(RecordReader.read(SAMPLE, problems::add))
        .hasSize(1);
  }

  @Test
  void aRecordThatLacksWhatTheReportReadsIsDamaged() throws IOException {
    String text = Files.readString(SAMPLE);
    List<String> fields = List.of("Status", "endMillis", "liveSetBytes", "untilMillis", "flags");
    for (String field : fields) {
      Files.writeString(dir.resolve(field), text.replace('"' + field + '"', "\"other\""));
    }
    Files.writeString(dir.resolve("uneven"), text.replace("\"pauses\":[", "\"pauses\":[1,"));
    assertThat(RecordReader.read(dir, problems::add)).isEmpty();
    assertThat(problems).hasSize(fields.size() + 1).allMatch(line -> line.contains("damaged"));
  }

  @Test
  void aNewerOrDamagedFileIsNamedAndTheOthersOpen() throws IOException {
    String text = Files.readString(SAMPLE);
    Files.writeString(dir.resolve("a-newer.json"), "{\"formatVersion\":2}");
    Files.writeString(dir.resolve("b-cut.json"), text.substring(0, text.length() / 2));
    Files.writeString(dir.resolve("c-lacking.json"), text.replace("\"buckets\"", "\"b\""));
    Files.writeString(dir.resolve("d-whole.json"), text);
    Files.writeString(dir.resolve("e-notes.json"), "{}");
    Path zeroed = Files.write(dir.resolve(RecordFolder.newName(1)), new byte[4096]);
    assertThat(RecordReader.read(dir, problems::add)).hasSize(1);
    assertThat(problems)
        .satisfiesExactly(
            line -> assertThat(line).contains("a-newer.json", "version 2", "use a newer gcphase"),
            line -> assertThat(line).contains("b-cut.json", "damaged"),
            line -> assertThat(line).contains("c-lacking.json", "damaged"),
            line -> assertThat(line).contains(zeroed.toString(), "damaged"));
  }
}
