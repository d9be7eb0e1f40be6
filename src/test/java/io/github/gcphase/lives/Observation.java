package io.github.gcphase.lives;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.gcphase.Detail;
import io.github.gcphase.Finding;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.Reading;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.parse.LogParser;
import io.github.gcphase.internal.parse.hotspot.UnifiedLogParser;
import io.github.gcphase.internal.parse.legacy.LegacyLogParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an operator saw who polled a JVM throughout its life, and then replayed its log. */
final class Observation {
  static final String LEAK = "LIVE_SET_GROWING";

  private static final int POLLS = 400;
  private static final Duration WINDOW = Duration.ofMinutes(5);
  private static final Duration PAUSE_THRESHOLD = Duration.ofMillis(500);

  /**
   * The findings at one time, which is a share of the life.
   *
   * @param heapAfter what the latest collection left
   * @param measured whether a collection of the old generation has ended since the last poll
   */
  record Poll(
      double time,
      Map<String, Finding> findings,
      LiveSetTrend trend,
      long heapAfter,
      boolean measured) {
    Optional<Finding> alert(String code) {
      return Optional.ofNullable(findings.get(code)).filter(f -> !f.severity().equals("INFO"));
    }

    boolean isCritical() {
      return alert(LEAK).filter(f -> f.severity().equals("CRITICAL")).isPresent();
    }

    boolean hasForecast() {
      return trend.fullMillis() >= 0;
    }
  }

  final List<Poll> polls = new ArrayList<>();

  /** The findings on the whole log. */
  final Poll verdict;

  final double pausedShare;

  private final double nanos;
  private final Analysis live = liveAnalysis();
  private final Analysis replay = Analysis.ofLogs(WINDOW, PAUSE_THRESHOLD);
  private final Map<Long, Event.Begin> open = new HashMap<>();
  private int regularPolls;
  private long now;
  private long heapAfter = Units.UNKNOWN;
  private boolean marked;
  private boolean measured;

  Observation(Life life) {
    nanos = life.seconds() * 1e9;
    LogParser parser =
        life.log().startsWith("[")
            ? new UnifiedLogParser(this::accept)
            : new LegacyLogParser(this::accept);
    byte[] bytes = life.log().getBytes(UTF_8);
    parser.feed(bytes, 0, bytes.length);
    parser.finish();
    now = Math.max(now, parser.time());
    polls.add(poll(live, now));
    verdict = poll(replay, now);
    pausedShare = replay.model().pauses().nanos() / nanos;
  }

  static Analysis liveAnalysis() {
    return Analysis.live(WINDOW, PAUSE_THRESHOLD, 0);
  }

  static Reading read(Analysis analysis, long time) {
    return analysis.read(time, Detail.BASIC, Status.ENDED);
  }

  /** How many collections of the old generation ended between these times. */
  long measurements(double from, double to) {
    return polls.stream().filter(p -> p.measured && p.time >= from && p.time <= to).count();
  }

  private void accept(Event event) {
    if (event instanceof Event.Begin begin) {
      pollUntil(begin.time());
      open.put(begin.id(), begin);
    }
    live.model().accept(event);
    replay.model().accept(event);
    if (event instanceof Event.End end && open.containsKey(end.id())) {
      ended(open.remove(end.id()), end);
    }
  }

  private void ended(Event.Begin begin, Event.End end) {
    now = Math.max(now, end.time());
    heapAfter = end.heapAfter() >= 0 ? end.heapAfter() : heapAfter;
    if (end.aborted() || begin.kind() == Kind.MIXED || begin.name().contains("Prepare Mixed")) {
      return;
    }
    // What a marking of G1 or CMS found shows in the first plain young collection after it.
    measured |= begin.kind().collectsOld() || (marked && begin.kind() == Kind.YOUNG);
    marked = begin.kind() == Kind.CONCURRENT_MARK;
  }

  /** Polls soon after each measurement, and at regular times. */
  private void pollUntil(long next) {
    if (next == Units.NO_TIME || next <= now) {
      return;
    }
    if (measured) {
      now += Math.min((next - now) / 2, (long) (nanos / POLLS / 10));
      polls.add(poll(live, now));
      measured = false;
    }
    for (long due; (due = (long) (nanos * (regularPolls + 1) / POLLS)) < next; regularPolls++) {
      now = Math.max(now, due);
      polls.add(poll(live, now));
    }
    now = next;
  }

  private Poll poll(Analysis analysis, long time) {
    Reading reading = read(analysis, time);
    return new Poll(
        time / nanos,
        reading.findings().byCode(),
        reading.diagnosis().trend(),
        heapAfter,
        measured);
  }
}
