package io.github.gcphase.internal.core.findings;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.SECOND;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.Finding;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.findings.advice.Advice;
import io.github.gcphase.internal.core.findings.episodes.Episode;
import io.github.gcphase.internal.core.findings.episodes.Episodes;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.Rise;
import io.github.gcphase.internal.core.findings.evidence.TimeLost;
import io.github.gcphase.internal.core.findings.rules.Assessment;
import io.github.gcphase.internal.core.findings.rules.FindingCode;
import io.github.gcphase.internal.core.findings.rules.Phrases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the episodes at one instant into findings, with one set of advice. */
final class DiagnosisBuilder {
  private final Episodes episodes;
  private final Evidence evidence;
  private final Map<String, String> suspects;
  private final long start;
  private final boolean live;
  private final List<Episode> current;
  private final List<Episode> sums;
  private @Nullable Advice advice;

  /**
   * Reads the episodes.
   *
   * @param start when monitoring began
   * @param live whether the JVM is running, so that what stands now ranks first
   */
  DiagnosisBuilder(
      Episodes episodes,
      Evidence evidence,
      Map<String, String> suspects,
      long start,
      long lifeNanos,
      boolean live) {
    this.episodes = episodes;
    this.evidence = evidence;
    this.suspects = suspects;
    this.start = start;
    this.live = live;
    current = episodes.current();
    sums = episodes.sums(lifeNanos);
    if (live) {
      List<FindingCode> alerting =
          current.stream().filter(Episode::alerts).map(Episode::code).toList();
      sums.sort(
          Comparator.comparingInt(
              sum ->
                  alerting.contains(sum.code()) ? alerting.indexOf(sum.code()) : alerting.size()));
    }
  }

  Diagnosis build() {
    List<Finding> verdict = new ArrayList<>();
    List<Finding> history = new ArrayList<>();
    for (Episode sum : sums) {
      String text = advice(sum, false);
      verdict.add(finding(verdict.size() + 1, sum, sum, sum.until(), text));
      for (Episode episode : episodes.of(sum)) {
        history.add(
            finding(
                verdict.size(),
                episode,
                episode,
                episode.until(),
                episode.alerts() == sum.alerts() ? text : ""));
      }
    }
    return new Diagnosis(
        current.stream().map(episode -> active(episode, NO_TIME)).toList(),
        List.copyOf(verdict),
        List.copyOf(history),
        trend(),
        notes());
  }

  /** Returns the finding for an episode that stands, or that has stood until this time. */
  Finding active(Episode episode, long until) {
    Episode sum =
        sums.stream()
            .filter(other -> other.code() == episode.code() && other.alerts() && episode.alerts())
            .findAny()
            .orElse(episode);
    int rank = 1 + current.stream().map(Episode::code).toList().indexOf(episode.code());
    return finding(
        rank > 0 ? rank : current.size() + 1, episode, sum, until, advice(episode, live));
  }

  private Finding finding(int rank, Episode episode, Episode sum, long until, String text) {
    return new Finding(
        rank,
        episode.code().name(),
        episode.severity().name(),
        episode.assessment().summary().apply(episode.lost()),
        text,
        millis(sum.since()),
        until == NO_TIME ? UNKNOWN : Math.max(0, millis(until)),
        millis(sum.raised()),
        sum.count(),
        Units.millis(sum.lost().lostNanos()),
        Units.millis(sum.lost().longest().nanos()),
        suspects.getOrDefault(episode.code().name(), ""),
        sum.assessment().basis() == Assessment.Basis.TIME_LOST && sum.lost().count() > 0
            ? millis(sum.lost().end())
            : UNKNOWN);
  }

  private String advice(Episode episode, boolean running) {
    if (advice == null) {
      advice =
          new Advice(
              Stream.concat(sums.stream(), Stream.concat(current.stream(), Stream.of(episode)))
                  .toList());
    }
    return advice.of(episode, running, !suspects.getOrDefault(episode.code().name(), "").isEmpty());
  }

  private LiveSetTrend trend() {
    for (Episode episode : current) {
      Rise rise = episode.assessment().rise();
      if (episode.code() == FindingCode.LIVE_SET_GROWING && rise != null) {
        boolean limited = rise.limit() > 0;
        return new LiveSetTrend(
            millis(rise.since()),
            rise.sinceBytes(),
            millis(rise.time()),
            rise.bytes(),
            (long) (rise.bytesPerNano() * 3600 * SECOND),
            rise.limit(),
            millis(limited ? rise.full() : NO_TIME),
            millis(limited ? rise.earliestFull() : NO_TIME),
            millis(limited ? rise.latestFull() : NO_TIME));
      }
    }
    return LiveSetTrend.NONE;
  }

  private List<String> notes() {
    List<String> checked = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (FindingCode code : FindingCode.values()) {
      String missing = code.rule.missing(evidence);
      if (code.rule.appliesTo(evidence.jvm()) && missing.isEmpty()) {
        checked.add(code.name());
      } else if (code.rule.appliesTo(evidence.jvm())) {
        notes.add("Not checked: " + code + ", which needs " + missing + ".");
      }
    }
    notes.add(0, "Checked: " + String.join(", ", checked) + ".");
    if (!evidence.isTimed() && evidence.window(Cause.ALL).total().count() > 0) {
      notes.add("Not checked: the share of time that any cause takes, which needs timestamps.");
    }
    TimeLost own = evidence.window(Cause.OWN_OPERATION).total();
    if (own.count() > 0) {
      notes.add("gcphase's own sampling stopped the JVM: " + Phrases.stops(own, "stop"));
    }
    return List.copyOf(notes);
  }

  private double millis(long time) {
    return Units.millis(evidence.isTimed() ? Units.between(start, time) : UNKNOWN);
  }
}
