package io.github.gcphase.internal.tools.replay.order;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Strings;
import io.github.gcphase.internal.tools.replay.open.Notes;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Puts segments in the order in which they were logged: by date, else uptime, else GC id. File
 * names do not give that order, because the JVM reuses the names of rotated files.
 */
public final class SegmentOrder {
  private static final Comparator<Segment> BY_DATE = comparingLong(s -> s.epochMillis.min);
  private static final Comparator<Segment> BY_UPTIME = comparingLong(s -> s.uptimeMillis.min);
  private static final Comparator<Segment> BY_GC_ID =
      comparingLong(s -> s.startsJvm ? -1 : s.gcIds.min);

  private SegmentOrder() {}

  /**
   * Takes segments in the order in which they were read, and returns a list for each JVM and its
   * restarts. JVMs differ in their format, or run at the same time.
   */
  public static List<List<Segment>> of(List<Segment> read, Notes notes) throws IOException {
    List<Segment> segments = Copies.join(read);
    if (segments.size() < read.size()) {
      notes.remarks.add(
          "Copies that overlap, whose common lines were read once: "
              + (read.size() - segments.size())
              + ".");
    }
    List<List<Segment>> jvms = new ArrayList<>();
    for (List<Segment> ofFormat :
        segments.stream()
            .collect(groupingBy(SegmentOrder::format, LinkedHashMap::new, toList()))
            .values()) {
      Comparator<Segment> undated =
          ofFormat.stream().allMatch(s -> s.uptimeMillis.isKnown())
              ? BY_UPTIME.thenComparing(BY_GC_ID)
              : BY_GC_ID;
      if (ofFormat.stream().allMatch(s -> s.epochMillis.isKnown())) {
        jvms.addAll(byDate(ofFormat, BY_DATE.thenComparing(undated), notes));
      } else {
        jvms.add(withoutDates(ofFormat, undated, notes));
      }
    }
    for (List<Segment> jvm : jvms) {
      if (jvm.stream().map(s -> s.lines).distinct().count() < jvm.size()
          && !segments.stream().filter(jvm::contains).toList().equals(jvm)) {
        notes.remarks.add("Parts of the log were out of order, and were sorted by time.");
      }
    }
    return jvms;
  }

  /** The lines of a unified log that have no GC id, such as a safepoint's, show no format. */
  private static InputFormat format(Segment segment) {
    return segment.format == null ? InputFormat.UNIFIED : segment.format;
  }

  private static List<List<Segment>> byDate(
      List<Segment> segments, Comparator<Segment> order, Notes notes) {
    List<List<Segment>> jvms = new ArrayList<>();
    boolean wholeRuns = areWholeRuns(segments);
    boolean overlapInOneInput = false;
    for (Segment next : segments.stream().sorted(order).toList()) {
      List<Segment> jvm =
          jvms.stream()
              .filter(
                  j -> canFollow(last(j), next) || (!wholeRuns && last(j).lines.equals(next.lines)))
              .min(Comparator.comparing(SegmentOrder::last, closestTo(next)))
              .orElse(null);
      if (jvm == null) {
        jvms.add(new ArrayList<>(List.of(next)));
        continue;
      }
      overlapInOneInput |= !canFollow(last(jvm), next);
      if (last(jvm).pauses.overlaps(next.pauses)
          && !goesOn(last(jvm), next)
          && !goesOn(next, last(jvm))) {
        notes.gaps.add(
            "Parts of the log cover the same time, as when several JVMs wrote to it or its clock was"
                + " set back. The figures are their sum.");
      }
      jvm.add(next);
    }
    // Dates overlap within an input if the clock was set back or JVMs interleave. Keep its order.
    return overlapInOneInput
        ? jvms.stream().map(jvm -> segments.stream().filter(jvm::contains).toList()).toList()
        : jvms;
  }

  /** Whether each segment after the first of its input starts another JVM, as in joined logs. */
  private static boolean areWholeRuns(List<Segment> segments) {
    return segments.stream().allMatch(s -> s.from == 0 || s.startsJvm || s.gcIds.min == 0)
        && segments.stream().map(s -> s.epochMillis.min).distinct().count() == segments.size();
  }

  /** Whether the uptime and the GC ids run on, so that only the wall clock was set between. */
  private static boolean goesOn(Segment before, Segment after) {
    return before.gcIds.isKnown()
        && after.gcIds.isKnown()
        && Math.abs(after.gcIds.min - before.gcIds.max) <= 1
        && after.uptimeMillis.isKnown()
        && after.uptimeMillis.min > before.uptimeMillis.max;
  }

  private static boolean canFollow(Segment before, Segment after) {
    long jitter = after.startsJvm ? 0 : Segmenter.JITTER_MILLIS;
    return after.epochMillis.min + jitter >= before.epochMillis.max;
  }

  /** Prefers the same input, then the same run of a JVM, then the most similar file name. */
  private static Comparator<Segment> closestTo(Segment next) {
    long start = next.jvmStartMillis();
    return comparingInt((Segment s) -> s.lines.equals(next.lines) ? 0 : 1)
        .thenComparingLong(
            s -> next.startsJvm ? 0 : Math.min(1000, Math.abs(s.jvmStartMillis() - start) / 5))
        .thenComparingInt(
            s -> -Strings.commonPrefix(s.input().name(), next.input().name()).length());
  }

  /** Several runs keep the order in which they were read, which is that of their files' times. */
  private static List<Segment> withoutDates(
      List<Segment> segments, Comparator<Segment> order, Notes notes) {
    List<Segment> sorted = segments.stream().sorted(order).toList();
    for (int i = 1; i < sorted.size(); i++) {
      if (!isSameRun(sorted.get(i - 1), sorted.get(i))) {
        if (segments.stream().map(s -> s.lines).distinct().count() > 1) {
          notes.remarks.add(
              "The files are from several runs and have no dates, so they were read in the order in"
                  + " which they were last changed, as restarts of one JVM.");
        }
        return segments;
      }
    }
    return sorted;
  }

  private static boolean isSameRun(Segment before, Segment after) {
    if (after.startsJvm || (after.pauses.isKnown() && after.pauses.min < before.pauses.max)) {
      return false;
    }
    if (!after.lines.equals(before.lines) || after.from > before.from) {
      return true;
    }
    // Time stepped back in one input: either files were joined out of order, or the JVM restarted.
    if (after.gcIds.isKnown()) {
      return after.gcIds.min <= before.gcIds.max + 1
          && (after.gcIds.min > 0 || before.gcIds.min != 0);
    }
    // JDK 8 logs no GC ids, so the time between two files must be shorter than both of them.
    long between = after.uptimeMillis.min - before.uptimeMillis.max;
    return between < before.uptimeMillis.max - before.uptimeMillis.min
        && between < after.uptimeMillis.max - after.uptimeMillis.min;
  }

  private static Segment last(List<Segment> segments) {
    return segments.get(segments.size() - 1);
  }
}
