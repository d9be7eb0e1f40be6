package io.github.gcphase.internal.tools.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.internal.tools.replay.Logs;
import io.github.gcphase.internal.tools.replay.TimeRange;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import io.github.gcphase.internal.tools.sources.SourceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports in Chromium, and checks after each test that the page ran without an error. */
@Tag("clients")
abstract class PageTest {
  static final String NIGHT = "2025-03-01T03:00:00+02:00";

  @TempDir static Path dir;
  static Browser browser;

  @BeforeAll
  static void startBrowser() throws IOException {
    // Not under dir: Chromium's helpers may still write to their profile as it is deleted.
    browser = new Browser(Files.createTempDirectory(Path.of("target"), "chromium"));
  }

  @AfterEach
  void nothingFailedAndOnlyThePageWasLoaded() throws IOException {
    browser.resize(1366, 768);
    assertThat(browser.errors()).isEmpty();
    assertThat(browser.requests()).filteredOn(url -> !url.startsWith("data:")).hasSize(1);
  }

  @AfterAll
  static void stopBrowser() {
    browser.close();
  }

  /** The page's data for a log. */
  static JsonObject life(String log) throws IOException {
    List<JvmHistory> jvms = List.of(JvmHistory.of(Logs.replay(log)));
    return life(new SourceReader.Result(jvms, List.of()));
  }

  static JsonObject life(Path source, TimeRange range) throws IOException {
    return life(Logs.read(source, range));
  }

  /** The page's data for the record that holds this data. */
  static JsonObject recorded(JsonObject life, TimeRange range) throws IOException {
    return life(Files.writeString(Files.createTempFile(dir, "", ".json"), life.toString()), range);
  }

  private static JsonObject life(SourceReader.Result read) {
    return JsonParser.parseString(new Report(read, "").json()).getAsJsonObject();
  }

  static void open(JsonObject... lives) throws IOException {
    browser.open(page(lives));
  }

  static Path page(JsonObject... lives) throws IOException {
    JsonObject data = JsonParser.parseString("{problems: [], lives: []}").getAsJsonObject();
    JsonArray array = data.getAsJsonArray("lives");
    List.of(lives).forEach(array::add);
    return Files.writeString(Files.createTempFile(dir, "", ".html"), ReportPage.html(data));
  }

  /** The visible text of the elements that match, with single spaces. */
  static String words(String selector) throws IOException {
    return browser.text(selector).replaceAll("\\s+", " ").strip();
  }
}
