package io.github.gcphase.bench;

import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Adds idle time between the collections of a GC log, so that each step of the program takes the
 * same time. Every logged duration and size stays as it was. The dates are left out.
 */
final class LivesStretcher {
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]+[+-]\\d{4}";
  private static final Pattern FIRST_STAMP = Pattern.compile("(" + DATE + ")\\W+(\\d+\\.\\d{3})");
  private static final Pattern UPTIME = Pattern.compile("\\d+\\.\\d{3}(?=s\\]\\[|: \\[)");
  private static final Pattern ID = Pattern.compile("GC\\((\\d+)\\)");

  // JDK 8 logs no GC ids.
  private static final Pattern PAUSE = Pattern.compile("^[\\d.]+: \\[(Full )?GC ");
  private static final Pattern CYCLE_START = Pattern.compile("initial-mark");
  private static final Pattern CYCLE_END =
      Pattern.compile("GC cleanup|mark-abort|concurrent-reset:|concurrent mode");

  private LivesStretcher() {}

  /**
   * Returns the stretched log.
   *
   * @param steps the wall clock at the start of each step
   */
  static String stretch(String log, List<Long> steps, double stepSeconds) {
    MatchResult first = FIRST_STAMP.matcher(log).results().findFirst().orElseThrow();
    DateTimeFormatter format = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSZ");
    double jvmStart =
        OffsetDateTime.parse(first.group(1), format).toInstant().toEpochMilli() / 1000.0
            - Double.parseDouble(first.group(2));
    List<String> lines = log.replaceAll("\\[" + DATE + "\\]|" + DATE + ": ", "").lines().toList();
    boolean[] gapBefore = log.startsWith("[") ? gapsById(lines) : gapsOfJdk8(lines);
    StringBuilder stretched = new StringBuilder();
    double idle = 0;
    int step = 0;
    for (int i = 0; i < lines.size(); i++) {
      Matcher stamps = UPTIME.matcher(lines.get(i));
      if (gapBefore[i] && stamps.find()) {
        double uptime = Double.parseDouble(stamps.group());
        while (step + 1 < steps.size() && steps.get(step + 1) / 1000.0 < jvmStart + uptime) {
          step++;
        }
        idle = Math.max(idle, step * stepSeconds - uptime);
      }
      double added = Math.round(idle * 1000) / 1000.0;
      stretched.append(
          stamps.replaceAll(
              stamp ->
                  String.format(Locale.ROOT, "%.3f", Double.parseDouble(stamp.group()) + added)));
      stretched.append('\n');
    }
    return stretched.toString();
  }

  /** Marks the first line of each collection that starts while no other is running. */
  private static boolean[] gapsById(List<String> lines) {
    List<String> ids =
        lines.stream().map(ID::matcher).map(id -> id.find() ? id.group(1) : "").toList();
    Map<String, Integer> lastLine = new HashMap<>();
    for (int i = 0; i < ids.size(); i++) {
      lastLine.put(ids.get(i), i);
    }
    boolean[] gaps = new boolean[lines.size()];
    int busyUntil = -1;
    for (int i = 0; i < ids.size(); i++) {
      if (!ids.get(i).isEmpty()) {
        gaps[i] = i > busyUntil;
        busyUntil = Math.max(busyUntil, lastLine.get(ids.get(i)));
      }
    }
    return gaps;
  }

  private static boolean[] gapsOfJdk8(List<String> lines) {
    boolean[] gaps = new boolean[lines.size()];
    boolean inCycle = false;
    for (int i = 0; i < gaps.length; i++) {
      String line = lines.get(i);
      gaps[i] = !inCycle && PAUSE.matcher(line).find();
      inCycle = CYCLE_START.matcher(line).find() || (inCycle && !CYCLE_END.matcher(line).find());
    }
    return gaps;
  }
}
