package io.github.gcphase.internal.tools.sources;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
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
      add(result, JvmHistory.of(Kind.RECORD, path + life, lives.get(i), "", List.of()));
    }
    if (Files.isDirectory(path)) {
      List<String> others;
      try (Stream<Path> files = Files.list(path)) {
        others = files.filter(file -> !RecordReader.isRecord(file)).map(Path::toString).toList();
      }
      try {
        addLogs(result, others, window);
      } catch (IOException e) {
        // Records may share their folder with the JVM's logs, but most do not.
      }
    }
  }

  /** Adds a record or a running JVM, unless it was not monitored in the range. */
  private void add(Result result, JvmHistory whole) throws IOException {
    JsonObject stored = whole.json();
    Timeline timeline = whole.timeline();
    List<String> notes = new ArrayList<>(whole.notes());
    TimelineSlice slice = null;
    if (!range.isAll()) {
      double end = timeline.endMillis();
      double[] bounds =
          range.resolve(timeline.startEpochMillis(), timeline.startUptimeMillis(), end);
      double from = acrossClockSteps(timeline, range.from(), bounds[0]);
      double to = acrossClockSteps(timeline, range.to(), bounds[1]);
      if (from > end || to < 0) {
        return;
      }
      slice = TimelineSlice.of(timeline, Math.max(0, from), Math.min(end, to));
      timeline = slice.timeline();
      stored.add("timeline", new Gson().toJsonTree(timeline));
      if (!timeline.findings().isEmpty()) {
        notes.add("A finding's figures are those of its whole episodes, also outside the range.");
      }
      if (slice.totalsFromMillis() < slice.firstBucketStartMillis()
          || slice.totalsToMillis() > slice.toMillis()) {
        String span = Text.brief(slice.totalsToMillis() - slice.totalsFromMillis());
        notes.add(
            "The totals by phase and cause cover " + span + ", which is more than the range.");
      }
    }
    if (pauseThreshold != null) {
      notes.add(longPauses(timeline, pauseThreshold));
    }
    GcPhaseMXBean bean = whole.bean();
    String diagnosis = whole.diagnosis();
    if (whole.kind() == Kind.RECORD || slice != null) {
      bean = JsonBean.of(TimelineAttributes.of(stored, timeline, slice));
      diagnosis = "";
      if (Status.parse(bean.getStatus()).kind() == Status.Kind.DEGRADED) {
        notes.add("The monitor was " + bean.getStatus());
      }
    }
    JvmHistory narrowed =
        new JvmHistory(
            whole.kind(), whole.name(), bean, timeline, notes, diagnosis, null, stored, slice);
    result.jvms().add(narrowed);
  }

  private static double acrossClockSteps(
      Timeline timeline, TimeRange.@Nullable Bound bound, double millis) {
    return bound == null || bound.uptimeMillis() >= 0
        ? millis
        : TimelineSlice.millisAt(timeline, timeline.startEpochMillis() + millis);
  }

  /** A timeline lacks the events from which findings are made, so they cannot be made again. */
  private static String longPauses(Timeline timeline, Duration threshold) {
    double millis = threshold.toNanos() / 1e6;
    long count =
        Arrays.stream(timeline.buckets().longestPauseMillis()).filter(ms -> ms >= millis).count();
    return (count == 0 ? "No pause" : "At least " + Text.counted(count, "pause"))
        + " reached "
        + Text.brief(millis)
        + ". The findings were made with the monitor's own pauseThreshold.";
  }
}
