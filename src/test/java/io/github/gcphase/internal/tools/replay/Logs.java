package io.github.gcphase.internal.tools.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.gson.JsonObject;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.PhaseTree;
import io.github.gcphase.internal.record.RecordJson;
import io.github.gcphase.internal.tools.diagnose.ReplayPrinter;
import io.github.gcphase.internal.tools.replay.open.Inputs;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import io.github.gcphase.internal.tools.sources.LiveReader;
import io.github.gcphase.internal.tools.sources.SourceReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The recorded logs, and ways to replay and compare them. */
public final class Logs {
  public static final Path FOLDER = Path.of("src", "test", "resources", "logs");

  public static final Path SAVED = FOLDER.resolveSibling("saved");

  private Logs() {}

  /** The names of HotSpot's unified logs. */
  public static List<String> hotSpot() throws IOException {
    return all().stream().filter(name -> name.endsWith(".log") && !isJdk8(name)).toList();
  }

  /** The names of the logs that have timestamps. */
  public static List<String> timed() throws IOException {
    return all().stream().filter(name -> !name.endsWith("-plain.log")).toList();
  }

  public static List<String> jdk8() throws IOException {
    return all().stream().filter(Logs::isJdk8).toList();
  }

  public static boolean isJdk8(String name) {
    return name.startsWith("jdk8");
  }

  /** The names of HotSpot's and OpenJ9's logs. */
  public static List<String> all() throws IOException {
    try (Stream<Path> files = Files.walk(FOLDER)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> FOLDER.relativize(file).toString())
          .filter(name -> !name.endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  public static String text(String name) {
    try {
      return Files.readString(FOLDER.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static GcPhaseMXBean bean(String name) throws IOException {
    return replay(text(name)).bean();
  }

  public static Replay replay(String text) throws IOException {
    return replay(text.getBytes(UTF_8));
  }

  public static Replay replay(byte[] bytes) throws IOException {
    return Iterables.getOnlyElement(replayAll(bytes, TimeRange.ALL));
  }

  public static Replay replay(List<Path> files) throws IOException {
    return Iterables.getOnlyElement(replayAll(files));
  }

  /** Returns a result for each JVM. */
  public static List<Replay> replayAll(byte[] bytes, TimeRange range) throws IOException {
    try (Inputs inputs = new Inputs()) {
      inputs.add("gc.log", new ByteArrayInputStream(bytes));
      return Replay.read(
          inputs,
          "gc.log",
          () -> Analysis.ofLogs(Duration.ofMinutes(5), Options.DEFAULTS.pauseThreshold()),
          range,
          read -> {});
    }
  }

  public static List<Replay> replayAll(String text) throws IOException {
    return replayAll(text.getBytes(UTF_8), TimeRange.ALL);
  }

  public static List<Replay> replayAll(List<Path> files) throws IOException {
    return Replay.read(
        files.stream().map(Path::toString).toList(),
        Duration.ofMinutes(5),
        Options.DEFAULTS.pauseThreshold(),
        TimeRange.ALL,
        new PrintWriter(Writer.nullWriter()));
  }

  /** Reads a file or folder as a command does. */
  public static SourceReader.Result read(Path source, TimeRange range) throws IOException {
    try (LiveReader live =
        new LiveReader(target -> fail("no file: " + target), Duration.ZERO, null)) {
      return new SourceReader(range, null, live, new PrintWriter(Writer.nullWriter()))
          .read(List.of(source.toString()), SourceReader.WHOLE_LOG);
    }
  }

  /** What the command {@code replay} prints. */
  public static String printed(Replay replay) {
    return ReplayPrinter.text(JvmHistory.of(replay));
  }

  public static byte[] gzip(String text) throws IOException {
    return gzip(text.getBytes(UTF_8));
  }

  public static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  /** Every attribute but those whose names match, and every collection's tree. */
  public static String everything(GcPhaseMXBean bean, String except) {
    return attributes(bean, name -> !name.matches(except)) + String.join("", trees(bean));
  }

  /** The chosen attributes, one to a line. */
  public static String attributes(GcPhaseMXBean bean, Predicate<String> chosen) {
    JsonObject json = RecordJson.attributes(bean);
    return json.keySet().stream()
        .filter(chosen)
        .map(name -> name + " = " + json.get(name) + "\n")
        .collect(Collectors.joining());
  }

  public static List<String> trees(GcPhaseMXBean bean) {
    return collections(bean).stream().map(PhaseTree::describe).toList();
  }

  /** Oldest first. */
  public static List<CollectionSummary> collections(GcPhaseMXBean bean) {
    return Lists.reverse(bean.recentCollections(Integer.MAX_VALUE));
  }

  public static List<String> kinds(GcPhaseMXBean bean) {
    return collections(bean).stream().map(CollectionSummary::kind).toList();
  }
}
