package io.github.gcphase.internal.tools.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.tools.replay.Logs;
import io.github.gcphase.internal.tools.replay.TimeRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The page in Chromium, used with the mouse and the keyboard. */
class ReportPageIT extends PageTest {
  private static final String WHOLE = "2025-03-01 03:00:00 to 2025-03-01 03:10:00 (UTC+02:00)";

  private static Path sick;

  @BeforeAll
  static void writePage() throws IOException {
    sick = page(life(RegularLog.of(NIGHT, 600, 300, "Slow")));
  }

  @Test
  void theVerdictComesFirstAndAFindingLeadsToItsSpan() throws IOException {
    browser.open(sick);
    assertThat(browser.text("#verdict")).contains("LONG_PAUSE", "900", "What to do:");
    assertThat(browser.eval("document.querySelector('section').id")).isEqualTo("verdict");
    assertThat(browser.text(".tiles")).contains("3.3 s of 10 min", "900 ms", "of 600 pauses");
    assertThat(browser.text("#range")).startsWith(WHOLE);

    browser.click(".finding .link");
    assertThat(browser.text("#range")).matches("2025-03-01 03:0[34]:.*");
    assertThat(browser.eval("document.activeElement.className")).isEqualTo("charts");
  }

  @Test
  void theChartsShareTheirZoomAndTheirCursor() throws IOException {
    browser.open(sick);
    browser.mouse("mouseMoved", ".u-over", 0.45);
    browser.mouse("mousePressed", ".u-over", 0.45);
    browser.mouse("mouseMoved", ".u-over", 0.55);
    browser.mouse("mouseReleased", ".u-over", 0.55);
    assertThat(browser.text("#range")).matches("2025-03-01 03:04:[23]. to 2025-03-01 03:05:[23].*");

    browser.mouse("mouseMoved", ".u-over", 0.75);
    assertThat(browser.text(".tip small").lines().distinct())
        .singleElement()
        .asString()
        .startsWith("2025-03-01 03:05:1");
    assertThat(browser.text(".tip")).contains("60 MiB", "20 MiB", "4 ms", "0.4%", "40 MiB/s");
  }

  @Test
  void theMouseFindsASpikeAmongPausesThatShareItsPixel() throws IOException {
    open(life(RegularLog.of(NIGHT, 20_000, 10_001, "Slow")));
    browser.mouse("mouseMoved", ".u-over", 0.501);
    assertThat(browser.text(".tip")).contains("05:46:41.000", "900 ms");
    // A long pause is not merged with its neighbours, but routine ones are.
    assertThat(browser.text(".tip")).doesNotContain("highest of");
    browser.mouse("mouseMoved", ".u-over", 0.2);
    assertThat(browser.text(".tip")).contains("highest of");
  }

  @Test
  void worksByKeyboardAlone() throws IOException {
    browser.open(sick);
    tabTo(".charts");
    browser.press("End");
    browser.press("ArrowLeft");
    assertThat(browser.text(".spoken"))
        .startsWith("2025-03-01 03:09:59.000")
        .contains("Young 4 ms");
    browser.press("+");
    assertThat(browser.text("#range")).endsWith(", 5 min");
    browser.press("0");
    assertThat(browser.text("#range")).startsWith(WHOLE);

    tabTo("#longest details:not([open]) summary");
    browser.press("Enter");
    assertThat(browser.eval("document.querySelectorAll('#longest [open]').length")).isEqualTo("1");
  }

  @Test
  void theZoneCanBeChanged() throws IOException {
    browser.open(sick);
    browser.eval("(zone.value = 'UTC', zone.onchange())");
    assertThat(browser.text("#range"))
        .startsWith("2025-03-01 01:00:00 to 2025-03-01 01:10:00 (UTC)");
    browser.eval("(zone.value = '', zone.onchange())");
    assertThat(browser.text("#range")).startsWith("0 s to 00:10:00 (JVM uptime)");
  }

  @Test
  void aDarkPageIsPrintedLightAndAtThePapersWidth() throws IOException {
    browser.open(sick);
    String text = "getComputedStyle(document.body).color";
    String light = browser.eval(text);
    browser.click("#theme");
    String dark = browser.eval(text);
    browser.eval(
        "addEventListener('beforeprint', () => window.printed = [%s, document.querySelector('.u-wrap').clientWidth < 700])"
            .formatted(text));
    browser.call("Page.printToPDF", Map.of());
    assertThat(browser.eval("window.printed")).isEqualTo(light + ",true");
    assertThat(browser.eval(text)).isEqualTo(dark).isNotEqualTo(light);
  }

  @Test
  void onPaperEveryFindingIsOpenAndNoChartOrFigureIsCut() throws IOException {
    open(life(Path.of("src/test/resources/records/version-1.json"), TimeRange.ALL));
    String open = "[...document.querySelectorAll('.finding')].map(e => e.open)";
    browser.eval("addEventListener('beforeprint', () => window.printed = %s)".formatted(open));
    browser.call("Page.printToPDF", Map.of());
    assertThat(browser.eval("window.printed")).isEqualTo("true,true");
    assertThat(browser.eval(open)).isEqualTo("true,false");

    browser.call("Emulation.setEmulatedMedia", Map.of("media", "print"));
    String breaks =
        browser.eval(
            "[...new Set([...document.querySelectorAll('figure, .tiles')].map(e => getComputedStyle(e).breakInside))]");
    browser.call("Emulation.setEmulatedMedia", Map.of("media", ""));
    assertThat(breaks).isEqualTo("avoid");
  }

  @Test
  void onAPhoneThePhasesFitAndFingersZoom() throws IOException {
    browser.resize(400, 800);
    open(life(Logs.text("g1-17.log")));
    assertThat(words("#longest [open] .phase")).contains("Object Copy");
    String overflowing =
        "[...document.querySelectorAll('html, .card, .tree')].filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText)";
    assertThat(browser.eval(overflowing)).isEmpty();

    browser.open(sick);
    browser.touch("touchStart", ".u-over", 0.4, 0.6);
    browser.touch("touchMove", ".u-over", 0.1, 0.9);
    browser.touch("touchEnd", ".u-over");
    assertThat(browser.text("#range")).matches(".* 03:03:4. to .* 03:06:1.*");
    browser.touch("touchStart", ".u-over", 0.1);
    browser.touch("touchMove", ".u-over", 0.3);
    browser.touch("touchEnd", ".u-over");
    assertThat(words(".tiles")).containsPattern("4 ms of (29|30|31) pauses");
  }

  @Test
  void aHealthyLogSaysSoAndNamesWhatItLacks() throws IOException {
    open(life(RegularLog.healthy(NIGHT, 100).replaceAll("\\[2025[^]]*]", "")));
    assertThat(browser.text("#verdict h2")).isEqualTo("The JVM was healthy");
    assertThat(browser.text("figure h3")).contains("Pauses").doesNotContain("Humongous");
    assertThat(browser.text(".legend")).contains("Allocated").doesNotContain("Promoted");
    assertThat(browser.text("#source tr"))
        .containsPattern("Wall-clock time\\s+time, among the decorators of -Xlog")
        .containsPattern("Promotion\\s+gc\\*, among the tags of -Xlog")
        .containsPattern("Humongous regions\\s+gc\\*, among the tags of -Xlog");
  }

  @Test
  void aLogWithNoTimesOrNoPausesDrawsNoZeros() throws IOException {
    open(life(RegularLog.healthy(NIGHT, 10).replaceAll("\\[2025.*?s]", "")));
    assertThat(browser.text("figure")).isEmpty();
    assertThat(browser.text(".tiles")).containsPattern("Time paused\\s+unknown\\s+40 ms");
    assertThat(browser.errors()).isEmpty();

    open(life(Logs.text("zgc-17.log").replaceAll("(?m)^(?!.*\\[gc *]).*\\R", "")));
    assertThat(browser.text("figure h3")).contains("Heap").doesNotContainIgnoringCase("pause");
    assertThat(browser.text(".tiles")).containsPattern("Longest pause\\s+unknown");
    assertThat(browser.text("#source tr"))
        .containsPattern("Pauses\\s+gc\\*, among the tags of -Xlog");
  }

  @Test
  void aRestartIsMarkedAndNothingIsDrawnWhileNoJvmRan() throws IOException {
    open(
        life(
            RegularLog.healthy(NIGHT, 200) + RegularLog.healthy("2025-03-01T03:06:40+02:00", 200)));
    assertThat(browser.text("#range")).contains("10 min");
    assertThat(browser.text(".lane")).contains("JVM restart");
    // The grid is grey, so a coloured pixel in a column of a chart is part of a series.
    String coloured =
        """
        [...document.querySelectorAll('canvas')].map(canvas => {
          const {data, width} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height - 26);
          return [0.2, 0.5].map(share => data.some((red, i) =>
            i % (4 * width) == 4 * Math.round(76 + (width - 104) * share) && Math.abs(red - data[i + 2]) > 50));
        })""";
    assertThat(browser.eval(coloured)).isEqualTo("true,false,true,false,true,false,true,false");
  }

  @Test
  void ofSeveralJvmsTheOneThatDiedIsShownFirst() throws IOException {
    JsonObject died = life(RegularLog.healthy(NIGHT, 30));
    died.add(
        "ending",
        JsonParser.parseString(
            "{kind: NO_WARNING, phase: 'Pause Full', cause: 'System.gc()', pauseMillis: 4200}"));
    JsonObject next = life(RegularLog.healthy("2025-03-01T03:01:00+02:00", 40));
    for (JsonObject life : List.of(died, next)) {
      life.getAsJsonObject("source").addProperty("kind", "RECORD");
    }
    open(died, next);
    assertThat(browser.text("#lives")).containsOnlyOnce("Restart after 30 s");
    assertThat(browser.text("#verdict"))
        .contains("no warning", "inside a pause that had lasted 4.2 s: Pause Full (System.gc())");
    browser.click("#life1");
    assertThat(browser.text("#verdict")).contains("healthy", "40 collections");
  }

  @Test
  void aRecordIsCalledIncompleteOnlyIfItIs() throws IOException {
    JsonObject life = life(RegularLog.healthy(NIGHT, 30));
    life.addProperty("Status", Status.ENDED.text());
    open(recorded(life, TimeRange.ALL));
    assertThat(browser.text("#verdict")).contains("Ended.").doesNotContain("incomplete", "stop");

    life.addProperty("Status", Status.ENDED.text() + "; perf counters only");
    long start = life.getAsJsonObject("timeline").get("startEpochMillis").getAsLong();
    life.getAsJsonObject("ending").addProperty("epochMillis", start + 600_000);
    open(recorded(life, TimeRange.ALL));
    assertThat(browser.text("#verdict")).contains("incomplete", "The figures stop 9 min");
  }

  @Test
  void namesFromOutsideStayText() throws IOException {
    String name = "</script><!--<script><img src=x onerror=window.ran=1> /*@script*/ $1 \u00e9";
    JsonObject life = life(RegularLog.of(NIGHT, 20, 10, "Replaced"));
    life.getAsJsonObject("source").addProperty("name", name);
    open(JsonParser.parseString(life.toString().replace("Replaced", name)).getAsJsonObject());
    assertThat(browser.text("h1")).isEqualTo(name);
    assertThat(browser.text("#longest summary")).contains(name);
    assertThat(browser.text("#breakdown td")).contains(name);
    assertThat(browser.eval("[window.ran, document.images.length]")).isEqualTo(",0");
  }

  @Test
  void everyRecordedLogDraws() throws IOException {
    List<String> logs = Logs.timed();
    JsonObject[] lives = new JsonObject[logs.size()];
    for (int i = 0; i < lives.length; i++) {
      lives[i] = life(Logs.text(logs.get(i)));
    }
    open(lives);
    for (int i = 0; i < lives.length; i++) {
      browser.eval("life" + i + ".click()");
      assertThat(browser.text("main"))
          .as(logs.get(i))
          .contains("Heap and live set", "Distribution of pauses")
          .doesNotContainPattern("NaN|undefined|null|false|Infinity|(?<![\\d\\w])-1\\b");
    }
  }

  private static void tabTo(String selector) throws IOException {
    String arrived = "document.activeElement.matches('" + selector + "')";
    for (int i = 0; i < 40 && browser.eval(arrived).equals("false"); i++) {
      browser.press("Tab");
    }
    assertThat(browser.eval(arrived)).as("Tab reaches " + selector).isEqualTo("true");
  }
}
