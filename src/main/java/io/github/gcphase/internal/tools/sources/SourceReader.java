package io.github.gcphase.internal.tools.sources;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.Timeline;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.core.timeline.TimelineSlice;
import io.github.gcphase.internal.record.RecordReader;
import io.github.gcphase.internal.tools.client.JsonBean;
import io.github.gcphase.internal.tools.client.Target;
import io.github.gcphase.internal.tools.replay.Replay;
import io.github.gcphase.internal.tools.replay.TimeRange;
import io.github.gcphase.internal.tools.replay.open.NotALogException;
import io.github.gcphase.internal.tools.sources.JvmHistory.Kind;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells what each SOURCE is, and reads it. An exception's message is one line for the user.
 *
 * @param pauseThreshold null for the default, or for that of the JVM that made the findings
 * @param err shows the progress of a long read
 */
public record SourceReader(
    TimeRange range, @Nullable Duration pauseThreshold, LiveReader live, PrintWriter err) {
  private static final Gson GSON = new Gson();

  /** A window with which the {@code Recent} attributes cover all of a log. */
  public static final Duration WHOLE_LOG = Duration.ofDays(10_000);

  /**
   * The JVMs that were read.
   *
   * @param problems one line for each record that could not be
   */
  public record Result(List<JvmHistory> jvms, List<String> problems) {}

  /** Returns the running JVM that a SOURCE names, or null. A file of that name comes first. */
  public static @Nullable Target target(String source) {
    try {
      return new File(source).exists() ? null : Target.parse(source);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /**
   * Returns at least one JVM. All logs are read together, since they may be parts of one.
   *
   * @param window how much of a log's end the {@code Recent} attributes cover
   */
  public Result read(List<String> sources, Duration window) throws IOException {
    Result result = new Result(new ArrayList<>(), new ArrayList<>());
    List<String> logs = new ArrayList<>();
    for (String source : sources) {
      Target target = target(source);
      if (target != null) {
        add(result, live.read(target, threshold(), err));
      } else if (new File(source).exists() && RecordReader.isRecord(Path.of(source))) {
        addRecords(result, Path.of(source), window);
      } else if (new File(source).exists() || source.equals("-")) {
        logs.add(source);
      } else {
        throw new NoSuchSourceException(source);
      }
    }
    if (!logs.isEmpty()) {
      addLogs(result, logs, window);
    }
    if (result.jvms().isEmpty()) {
      throw new IOException(
          result.problems().isEmpty()
              ? "no JVM was monitored between --from and --to"
              : "no record could be read: " + String.join("; ", result.problems()));
    }
    return result;
  }

  private Duration threshold() {
    return Objects.requireNonNullElse(pauseThreshold, Options.DEFAULTS.pauseThreshold());
  }

  private void addLogs(Result result, List<String> files, Duration window) throws IOException {
    for (Replay replay : Replay.read(files, window, threshold(), range, err)) {
      result.jvms().add(JvmHistory.of(replay));
    }
  }

  private void addRecords(Result result, Path path, Duration window) throws IOException {
    List<JsonObject> lives = RecordReader.read(path, result.problems()::add);
    for (int i = 0; i < lives.size(); i++) {
      String life = lives.size() == 1 ? "" : " (life " + (i + 1) + " of " + lives.size() + ")";
      add(result, JvmHistory.of(Kind.RECORD, path.toString(), life, lives.get(i), "", List.of()));
    }
    if (Files.isDirectory(path)) {
      List<String> others;
      try (Stream<Path> files = Files.list(path)) {
        others = files.filter(file -> !RecordReader.isRecord(file)).map(Path::toString).toList();
      }
      try {
        addLogs(result, others, window);
      } catch (NotALogException e) {
        // Records may share their folder with the JVM's logs, but most do not.
      } catch (IOException e) {
        result.problems().add(String.valueOf(e.getMessage()));
      }
    }
  }

  /** Adds a record or a running JVM, unless it was not monitored in the range. */
  private void add(Result result, JvmHistory whole) throws IOException {
    Timeline timeline = whole.timeline();
    double from = 0;
    double to = timeline.endMillis();
    TimelineSlice slice = null;
    List<String> notes = new ArrayList<>(whole.notes());
    if (!range.isAll()) {
      double[] ends = range.resolve(timeline.startEpochMillis(), timeline.startUptimeMillis(), to);
      double first = acrossClockSteps(timeline, range.from(), ends[0]);
      double last = acrossClockSteps(timeline, range.to(), ends[1]);
      if (first > to || last < 0) {
        return;
      }
      slice = TimelineSlice.of(timeline, Math.max(0, first), Math.min(to, last));
      timeline = slice.timeline();
      from = slice.fromMillis();
      to = slice.toMillis();
      notes.addAll(limitsOf(slice));
    }

    boolean current = whole.kind() == Kind.LIVE && slice == null;
    List<Finding> episodes = new ArrayList<>(timeline.findings());
    if (pauseThreshold != null) {
      TimelineFindings.applyThreshold(episodes, timeline.buckets(), pauseThreshold.toNanos() / 1e6);
      notes.add("Findings other than LONG_PAUSE were made with the monitor's own pauseThreshold.");
    }
    if (!current) {
      TimelineFindings.addOverhead(episodes, timeline.buckets(), from, to);
    }
    JsonObject json = GSON.toJsonTree(timeline).getAsJsonObject();
    json.add("findings", GSON.toJsonTree(episodes));
    JsonObject stored = whole.json();
    stored.add("timeline", json);
    timeline = GSON.fromJson(json, Timeline.class);

    GcPhaseMXBean bean =
        current ? whole.bean() : JsonBean.of(TimelineAttributes.of(stored, timeline, slice));
    if (!current && Status.parse(bean.getStatus()).kind() == Status.Kind.DEGRADED) {
      notes.add("The monitor was " + bean.getStatus());
    }
    String diagnosis = current ? whole.diagnosis() : "";
    result
        .jvms()
        .add(
            new JvmHistory(
                whole.kind(),
                whole.source(),
                whole.life(),
                bean,
                timeline,
                notes,
                diagnosis,
                null,
                stored,
                slice));
  }

  private static List<String> limitsOf(TimelineSlice slice) {
    List<String> notes = new ArrayList<>();
    if (!slice.timeline().findings().isEmpty()) {
      notes.add("A finding's figures are those of its whole episodes, also outside the range.");
    }
    if (slice.totalsFromMillis() < slice.firstBucketStartMillis()
        || slice.totalsToMillis() > slice.toMillis()) {
      String span = Text.brief(slice.totalsToMillis() - slice.totalsFromMillis());
      notes.add("The totals by phase and cause cover " + span + ", which is more than the range.");
    }
    if (Arrays.stream(slice.timeline().buckets().pauses()).anyMatch(pauses -> pauses > 1)) {
      notes.add("Pauses are merged in this range, so its percentiles are estimates, or unknown.");
    }
    return notes;
  }

  private static double acrossClockSteps(
      Timeline timeline, TimeRange.@Nullable Bound bound, double millis) {
    return bound == null || bound.uptimeMillis() >= 0
        ? millis
        : TimelineSlice.millisAt(timeline, timeline.startEpochMillis() + millis);
  }
}
