package io.github.gcphase.internal.tools.replay.order;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import io.github.gcphase.internal.tools.replay.unwrap.LogLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Joins segments that are overlapping copies of one log, as two exports or two runs of tail are.
 * The line that gives a collection's duration identifies it, together with its id and its time. A
 * segment is a copy if its first such line is also in another.
 */
final class Copies {
  /** Without gc+phases, ZGC logs no pauses, but only this line for each cycle. */
  private static final Pattern UNIFIED_END =
      Pattern.compile("Pause .*\\dms\\s*$| Collection \\(.*->");

  private record Identity(long position, String line) {}

  /** A copy's first line is at this record of another segment, after this many that end a pause. */
  private record Match(Scanned copy, long record, long pausesBefore) {}

  private static final class Scanned {
    final Segment segment;
    final List<Match> matches = new ArrayList<>();
    long firstRecord;
    long lastRecord;
    long pauses;
    boolean startsInAnother;
    boolean joined;

    Scanned(Segment segment) {
      this.segment = segment;
    }
  }

  private final List<Scanned> all;
  private final Map<Identity, List<Scanned>> byFirstPause = new HashMap<>();
  private long pausePosition;
  private boolean inJdk8Pause;

  private Copies(List<Segment> segments) {
    all = segments.stream().map(Scanned::new).toList();
  }

  /** Returns the segments, in the same order, so that no collection is in two of them. */
  static List<Segment> join(List<Segment> segments) throws IOException {
    if (segments.stream().noneMatch(a -> segments.stream().anyMatch(b -> mayShareAPause(a, b)))) {
      return segments;
    }
    Copies copies = new Copies(segments);
    copies.scan(copies::findFirst);
    copies.scan(copies::findCopies);
    // Of those that start with the same pause, the one with most lines before it has the header.
    copies.all.stream()
        .sorted(
            comparing((Scanned s) -> s.startsInAnother)
                .thenComparingLong(s -> s.segment.from - s.firstRecord))
        .forEachOrdered(Copies::joinCopiesTo);
    return copies.all.stream().filter(s -> !s.joined).map(s -> s.segment).toList();
  }

  private static boolean mayShareAPause(Segment a, Segment b) {
    return !a.equals(b)
        && (!a.pauses.isKnown() || (a.pauses.min <= b.pauses.max && b.pauses.min <= a.pauses.max));
  }

  private void findFirst(Scanned scanned, Identity pause) {
    if (scanned.pauses == 0) {
      scanned.firstRecord = scanned.lastRecord;
      byFirstPause.computeIfAbsent(pause, key -> new ArrayList<>()).add(scanned);
    }
  }

  private void findCopies(Scanned scanned, Identity pause) {
    for (Scanned copy : byFirstPause.getOrDefault(pause, List.of())) {
      if (!copy.equals(scanned)) {
        copy.startsInAnother |= scanned.pauses > 0;
        scanned.matches.add(new Match(copy, scanned.lastRecord, scanned.pauses));
      }
    }
  }

  /** Goes on, again and again, in the copy that reaches furthest. The others add nothing. */
  private static void joinCopiesTo(Scanned first) {
    for (Scanned last = first.joined ? null : first; last != null; ) {
      List<Match> matches =
          last.matches.stream().filter(m -> !m.copy.joined && !m.copy.equals(first)).toList();
      for (Match match : matches) {
        match.copy.joined = true;
        first.segment.cover(match.copy.segment);
      }
      Match furthest =
          matches.stream().max(comparingLong(m -> m.pausesBefore + m.copy.pauses)).orElse(null);
      if (furthest == null || furthest.pausesBefore + furthest.copy.pauses < last.pauses) {
        return;
      }
      last.segment.to = furthest.record;
      last.segment.continuation = furthest.copy.segment;
      last = furthest.copy;
      last.segment.from = last.firstRecord;
    }
  }

  /** Passes on each line that ends a pause, in one pass over each input. */
  private void scan(BiConsumer<Scanned, Identity> action) throws IOException {
    all.forEach(scanned -> scanned.pauses = 0);
    for (List<Scanned> inInput : all.stream().collect(groupingBy(s -> s.segment.lines)).values()) {
      inJdk8Pause = false;
      inInput
          .get(0)
          .segment
          .lines
          .read(
              0,
              Long.MAX_VALUE,
              line -> {
                Identity pause = identify(line);
                if (pause != null) {
                  Scanned scanned =
                      inInput.stream()
                          .filter(s -> line.record < s.segment.to)
                          .findFirst()
                          .orElseThrow();
                  scanned.lastRecord = line.record;
                  action.accept(scanned, pause);
                  scanned.pauses++;
                }
              });
    }
  }

  /** Returns null unless the line ends a pause. In JDK 8 it may be some lines after the start. */
  private @Nullable Identity identify(LogLine line) {
    pausePosition = line.format != null ? line.position() : pausePosition;
    inJdk8Pause |= line.format == InputFormat.JDK8;
    boolean ends =
        line.format == InputFormat.UNIFIED
            ? (line.pause || line.contains("->")) && UNIFIED_END.matcher(line.text()).find()
            : inJdk8Pause ? line.contains(" secs]") : line.pause && line.contains("durationms");
    inJdk8Pause &= !ends;
    return ends ? new Identity(pausePosition, line.text().strip()) : null;
  }
}
