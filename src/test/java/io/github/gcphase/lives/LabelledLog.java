package io.github.gcphase.lives;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.replay.Logs;
import io.github.gcphase.internal.tools.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A row of a table of logs with known causes. A dash stands for an empty column.
 *
 * @param mustAlert codes; "A|B" is met by either
 * @param mustNotAlert codes, or ALL
 * @param mustSay a pattern that the summary or advice of an alerting finding has
 * @param mustNotSay a pattern that none has
 */
public record LabelledLog(
    String path,
    List<String> mustAlert,
    List<String> mustNotAlert,
    String mustSay,
    String mustNotSay) {
  private static final double LONG_PAUSE_MILLIS = 1000;
  private static final Pattern DURATION =
      Pattern.compile("(?:(\\d+) min )?(\\d+(?:\\.\\d+)?) (ms|s|min)\\b");

  /** The columns are path, must_alert, must_not_alert, why, and optionally the two patterns. */
  public static List<LabelledLog> read(Path table) throws IOException {
    return Files.readAllLines(table).stream()
        .skip(1)
        .map(line -> Splitter.on('\t').splitToList(line + "\t-\t-"))
        .map(r -> new LabelledLog(r.get(0), codes(r.get(1)), codes(r.get(2)), r.get(4), r.get(5)))
        .toList();
  }

  private static List<String> codes(String column) {
    return column.equals("-") ? List.of() : Splitter.on(',').splitToList(column);
  }

  /** Replays the log, and returns what is wrong with the findings on it. */
  public List<String> misses(Path folder) throws IOException {
    Replay replay = Logs.replay(List.of(folder.resolve(path)));
    GcPhaseMXBean bean = replay.bean();
    List<Finding> alerts =
        bean.getFindings().values().stream().filter(f -> !f.severity().equals("INFO")).toList();
    List<String> codes = alerts.stream().map(Finding::code).toList();
    List<String> misses = new ArrayList<>();
    mustAlert.stream()
        .filter(wanted -> codes.stream().noneMatch(code -> code.matches(wanted)))
        .forEach(wanted -> misses.add("no " + wanted + " in " + codes));
    codes.stream()
        .filter(code -> mustNotAlert.contains(code) || mustNotAlert.contains("ALL"))
        .forEach(code -> misses.add("false " + code));

    String text = alerts.stream().map(f -> f.summary() + " " + f.advice()).collect(joining("\n"));
    if (!mustSay.equals("-") && !Pattern.compile(mustSay).matcher(text).find()) {
      misses.add("does not say " + mustSay);
    }
    if (!mustNotSay.equals("-") && Pattern.compile(mustNotSay).matcher(text).find()) {
      misses.add("says " + mustNotSay);
    }

    double paused = bean.getTotalPauseMillis();
    double explained = alerts.stream().mapToDouble(f -> Math.max(0, f.lostMillis())).sum();
    if (paused >= 0.1 * replay.spanNanos() / 1e6 && explained < 0.8 * paused) {
      misses.add(String.format(Locale.ROOT, "alerts explain %.0f of %.0f ms", explained, paused));
    }
    double longest = bean.getLongestPauseMillis();
    if (longest >= LONG_PAUSE_MILLIS
        && bean.getFindings().values().stream().noneMatch(f -> quotes(f, longest))) {
      misses.add(String.format(Locale.ROOT, "no finding quotes the pause of %.0f ms", longest));
    }
    return misses;
  }

  /** A summary rounds its figures. */
  private static boolean quotes(Finding finding, double millis) {
    return Math.abs(finding.longestPauseMillis() - millis) < 1
        && DURATION
            .matcher(finding.summary())
            .results()
            .anyMatch(duration -> Math.abs(millis(duration) / millis - 1) < 0.05);
  }

  private static double millis(MatchResult duration) {
    double unit =
        duration.group(3).equals("ms") ? 1 : duration.group(3).equals("s") ? 1000 : 60_000;
    double minutes = duration.group(1) == null ? 0 : Double.parseDouble(duration.group(1));
    return minutes * 60_000 + Double.parseDouble(duration.group(2)) * unit;
  }

  @Override
  public String toString() {
    return path;
  }
}
