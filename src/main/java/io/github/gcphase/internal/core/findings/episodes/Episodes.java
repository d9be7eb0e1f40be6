package io.github.gcphase.internal.core.findings.episodes;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;

import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.TimeLost;
import io.github.gcphase.internal.core.findings.rules.FindingCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * The episodes of all codes. Every start and end has a time that follows from the events, so the
 * result does not depend on when it is read.
 */
public final class Episodes {
  /** Beyond this the oldest of the least severe is dropped. It still counts in its code's sum. */
  private static final int MAX_ENDED = 100;

  private final List<CodeEpisodes> codes = new ArrayList<>();
  private final List<Episode> ended = new ArrayList<>();
  private final BiConsumer<Episode, Long> severityChanged;
  private long nextExpiry = Long.MAX_VALUE;
  private long version;

  /**
   * Makes an empty history.
   *
   * @param severityChanged is given an episode that starts or changes its severity, with {@link
   *     Units#NO_TIME}; and one that clears, as it last stood, with that time
   */
  public Episodes(BiConsumer<Episode, Long> severityChanged) {
    this.severityChanged = severityChanged;
    for (FindingCode code : FindingCode.values()) {
      codes.add(new CodeEpisodes(code, this::remember));
    }
  }

  /** Adds time that was lost to the open episodes that it counts for. */
  public void charged(Cause cause, TimeLost lost) {
    // These loops are indexed, because they run for every pause and an iterator would be allocated.
    for (int i = 0; i < codes.size(); i++) {
      version += codes.get(i).code.cause == cause && codes.get(i).charged(lost) ? 1 : 0;
    }
  }

  /** Runs the rules that have new evidence. */
  public void assess(Evidence evidence) {
    for (int i = 0; i < codes.size() && !evidence.changed.isEmpty(); i++) {
      CodeEpisodes one = codes.get(i);
      if (evidence.changed.contains(one.code.cause) && one.code.rule.appliesTo(evidence.jvm())) {
        one.standing.assessed(one.code.rule.assess(evidence), evidence, one.code.cause);
        if (one.standing.worst() != null) {
          update(one, evidence, evidence.now(), false);
        }
      }
    }
    evidence.changed.clear();
  }

  /** Lowers or clears findings in the order, and at the times, that they expire. */
  public void expire(Evidence evidence, long time) {
    while (time != NO_TIME && nextExpiry <= time && nextExpiry != Long.MAX_VALUE) {
      long due = nextExpiry;
      for (CodeEpisodes one : codes) {
        if (one.standing.expiry() <= due) {
          update(one, evidence, due, false);
        }
      }
    }
  }

  /** Ends every episode, because the JVM has ended. */
  public void endAll(Evidence evidence) {
    for (CodeEpisodes one : codes) {
      update(one, evidence, evidence.now(), true);
    }
  }

  private void update(CodeEpisodes one, Evidence evidence, long time, boolean jvmEnded) {
    Episode before = one.current();
    one.standing.expire(jvmEnded ? Long.MAX_VALUE : time);
    boolean changed = one.update(evidence, time, jvmEnded);
    version++;
    nextExpiry = Long.MAX_VALUE;
    for (int i = 0; i < codes.size(); i++) {
      nextExpiry = Math.min(nextExpiry, codes.get(i).standing.expiry());
    }
    Episode after = changed ? one.current() : null;
    if (changed && before != null && (after == null || (before.alerts() && !after.alerts()))) {
      severityChanged.accept(before, time);
    }
    if (after != null) {
      severityChanged.accept(after, NO_TIME);
    }
  }

  private void remember(Episode episode) {
    if (ended.size() == MAX_ENDED) {
      ended.remove(Collections.min(ended, Comparator.comparing(Episode::severity)));
    }
    ended.add(episode);
  }

  /** Changes whenever a result of this class would, for a JVM monitored for this long. */
  public long version(long lifeNanos) {
    long minor = 0;
    for (int i = 0; i < codes.size(); i++) {
      minor = minor << 1 | (codes.get(i).isMinor(lifeNanos) ? 1 : 0);
    }
    return version << codes.size() | minor;
  }

  /** The open episodes as they stand now, most important first. */
  public List<Episode> current() {
    return Episode.ranked(
        codes.stream().map(CodeEpisodes::current).filter(Objects::nonNull).toList());
  }

  /** For each code the sum of its episodes, most important first. */
  public List<Episode> sums(long lifeNanos) {
    List<Episode> sums = new ArrayList<>();
    for (CodeEpisodes one : codes) {
      Episode sum = one.sum();
      if (sum != null) {
        sums.add(one.isMinor(lifeNanos) ? sum.lowered(sum.assessment().summary()) : sum);
      }
    }
    return Episode.ranked(sums);
  }

  /** The episodes that are kept of this sum, oldest first, each at its worst. */
  @SuppressWarnings("EnumOrdinal")
  public List<Episode> of(Episode sum) {
    List<Episode> own = new ArrayList<>();
    for (Episode episode : ended) {
      if (episode.code() == sum.code()) {
        own.add(sum.alerts() ? episode : episode.lowered(episode.assessment().summary()));
      }
    }
    Episode open = codes.get(sum.code().ordinal()).open();
    if (open != null || own.isEmpty()) {
      own.add(open == null ? sum : open);
    }
    return own;
  }
}
