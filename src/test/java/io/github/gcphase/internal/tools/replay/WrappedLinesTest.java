package io.github.gcphase.internal.tools.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.collect.Lists;
import com.google.gson.JsonPrimitive;
import io.github.gcphase.GcPhaseMXBean;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each format inside each wrapping gives what the plain log gives. */
class WrappedLinesTest {
  private static final String TIME = "2031-01-01T10:00:00.123456789Z";
  private static final Map<String, UnaryOperator<String>> FORMS = new TreeMap<>();

  static {
    lines("Docker", l -> "{\"log\":" + json(l + "\n") + ",\"stream\":\"stdout\"}");
    lines("journald", l -> "{ \"_PID\" : \"7\", \"MESSAGE\" : " + json(l) + " }");
    lines(
        "journald's bytes",
        l -> "{\"MESSAGE\":" + Arrays.toString(("\033[0m" + l).getBytes(UTF_8)) + "}");
    lines("logcli", l -> "{\"labels\":{\"pod\":\"a\"},\"line\":" + json(l) + "}");
    lines("Docker in Loki", l -> "{\"line\":" + json("{\"log\":" + json(l) + "}") + "}");
    lines("jq", l -> "{\n  \"message\": " + json(l) + "\n}");
    lines("grep's colours", l -> l.replaceAll("GC|gc", "\033[01;31m\033[K$0\033[m\033[K"));
    lines("grep -H", l -> "logs/gc.log:" + l);
    lines("syslog", l -> "Mar  1 10:00:00 web java[7]: " + l);
    lines("Compose", l -> "\033[36mshop-1  |\033[0m " + l);
    lines("kubectl", l -> "[pod/shop-0/app] " + TIME + " " + l);
    lines("stern", l -> "shop-0 app " + l);
    lines("a service wrapper", l -> "INFO   | jvm 1    | 2031/01/01 10:00:00 | " + l);
    FORMS.put("NUL padding", log -> "\0".repeat(70_000) + log);
    FORMS.put(
        "Loki's API",
        log ->
            "{\"data\":{\"result\":[{\"stream\":{\"pod\":\"a\"},\"values\":["
                + each(newestFirst(log), l -> "[\"1\"," + json(l) + "]", ",")
                + "]}]}}");
    FORMS.put("a JSON array", log -> "[" + each(log, l -> "{\"line\":" + json(l) + "}", ",") + "]");
    FORMS.put("CSV", log -> "Time,Message\r\n" + each(log, l -> TIME + "," + csv(l), "\r\n"));
    FORMS.put(
        "CSV from a spreadsheet",
        log -> "\uFEFFExport\n\nhost;_raw\n" + each(newestFirst(log), l -> "a;" + csv(l), "\n"));
    FORMS.put("newest first", WrappedLinesTest::newestFirst);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g1-mixed-21.log", "jdk8/serial-all.log", "openj9-gencon.xml"})
  void givesWhatThePlainLogGives(String name) throws IOException {
    String log = Logs.text(name);
    String expected = Logs.everything(Logs.replay(log).bean(), "Status");
    for (Map.Entry<String, UnaryOperator<String>> form : FORMS.entrySet()) {
      GcPhaseMXBean bean = Logs.replay(form.getValue().apply(log)).bean();
      assertThat(bean.getStatus()).as(form.getKey()).startsWith("OK");
      assertThat(Logs.everything(bean, "Status")).as(form.getKey()).isEqualTo(expected);
    }
  }

  @Test
  void aBrokenRecordIsCountedAsAnUnparsedPause() throws IOException {
    String log = FORMS.get("Docker").apply(Logs.text("g1-mixed-21.log"));
    GcPhaseMXBean bean = Logs.replay(log.replaceFirst("(24\\.0)99ms.*", "$1")).bean();
    assertThat(bean.getStatus()).startsWith("DEGRADED").contains("broken or wrapped: 1.");
  }

  @Test
  void aRecordPastTheLimitIsRefused() {
    for (String start : List.of("[{\"line\":\"", "host,message\na,\"")) {
      assertThatIOException()
          .isThrownBy(() -> Logs.replay(start + "x".repeat(2 << 20)))
          .withMessageContaining("1 MiB, which is the limit");
    }
  }

  @Test
  void anApplicationsOwnTextIsNoOtherJvmOrFormat() throws IOException {
    String log = Logs.text("jdk8/parallel-plain.log");
    String mixed = "[GCS] up\n{\"message\":\"hello\",\"host\":\"a\"}\nLoading... " + log;
    assertThat(Logs.trees(Logs.replay(mixed).bean()))
        .isEqualTo(Logs.trees(Logs.replay(log).bean()));
    assertThat(Logs.replay("[GC watcher] up\n" + Logs.text("g1-17.log")).bean().getPauseCount())
        .isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Modules: core, log, web", "Loading core, log", "time;message"})
  void aFirstLineThatReadsLikeAHeaderIsNone(String first) throws IOException {
    for (String name : List.of("g1-17.log", "jdk8/serial-plain.log", "openj9-gencon.xml")) {
      assertThat(Logs.trees(Logs.replay(first + "\n" + Logs.text(name)).bean()))
          .isEqualTo(Logs.trees(Logs.bean(name)));
    }
  }

  private static void lines(String name, UnaryOperator<String> wrap) {
    FORMS.put(name, log -> each(log, wrap, "\n") + "\n");
  }

  private static String each(String log, UnaryOperator<String> wrap, String separator) {
    return log.lines().map(wrap).collect(joining(separator));
  }

  private static String newestFirst(String log) {
    return String.join("\n", Lists.reverse(log.lines().toList()));
  }

  private static String json(String text) {
    return new JsonPrimitive(text).toString();
  }

  private static String csv(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }
}
