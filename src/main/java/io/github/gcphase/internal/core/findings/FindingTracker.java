package io.github.gcphase.internal.core.findings;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static io.github.gcphase.internal.core.findings.FindingSeverity.WARNING;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.CompletedPause;
import io.github.gcphase.internal.core.model.ModelListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rules as evidence arrives, and keeps the findings. Every start and end has a time that
 * follows from the events, so the result does not depend on when it is read. Apart from adding and
 * removing listeners, every call needs the model's lock.
 */
public final class FindingTracker implements ModelListener {
  private static final int MAX_EPISODES = 100;

  private final List<RuleState> states = new ArrayList<>();
  private final List<Episode> episodes = new ArrayList<>();
  private final List<Consumer<Finding>> listeners = new CopyOnWriteArrayList<>();
  private final java.util.Map<String, String> suspects = new java.util.HashMap<>();
  private final long longNanos;
  private EvidenceRecorder recorder;
  private @Nullable Diagnosis diagnosis;
  private long start = NO_TIME;
  private long nextExpiry = Long.MAX_VALUE;
  private long coverage;
  private boolean stopped;

  /** Makes a tracker for which a pause of this length is long. */
  public FindingTracker(Duration pauseThreshold) {
    longNanos = Math.max(1, pauseThreshold.toNanos());
    recorder = new EvidenceRecorder(longNanos, Collector.UNKNOWN);
    for (FindingRule rule :
        List.of(
            new LiveSetGrowingRule(),
            new HeapTooSmallRule(),
            new OutOfMemoryRule(),
            new HumongousChurnRule(),
            new MetaspacePressureRule(),
            new ExplicitGcRule(),
            new EvacuationFailureRule(),
            new AllocationStallRule(),
            new CpuStarvedRule(),
            new KernelTimeRule(),
            new SlowSafepointRule(),
            new LongVmOperationRule(),
            new ReferenceProcessingRule(),
            new LongPauseRule())) {
      states.add(new RuleState(rule));
    }
  }

  /**
   * Adds a listener that is called, under the model's lock, when a finding starts, changes severity
   * or clears.
   */
  public void addListener(Consumer<Finding> listener) {
    listeners.add(listener);
  }

  public void removeListener(Consumer<Finding> listener) {
    listeners.remove(listener);
  }

  /** Gives the finding with this code the result of a sample. Needs the model's lock. */
  public void setSuspects(String code, String suspects) {
    this.suspects.put(code, suspects);
    diagnosis = null;
  }

  @Override
  public void started(long time) {
    start = time;
  }

  @Override
  public void event(Event event) {
    if (event instanceof Event.PhaseReport phase) {
      recorder.attribution.phaseEnded(phase.name(), phase.nanos());
    } else if (event instanceof Event.PhaseEnd phase) {
      recorder.attribution.phaseEnded(phase.name(), phase.nanos());
    } else if (event instanceof Event.Begin begin) {
      workBegins(begin.time());
      stopped = begin.kind().isPause();
    } else if (event instanceof Event.PhaseStart phase) {
      // ZGC's stalls have no time of their own, and take that of the latest phase.
      workBegins(phase.time());
    } else if (event instanceof Event.SafepointStart safepoint) {
      workBegins(safepoint.time());
      stopped = true;
    } else if (event instanceof Event.Interrupted) {
      workBegins(NO_TIME);
      stopped = false;
    } else if (event instanceof Event.JvmStart jvm) {
      restart(jvm.time());
    } else {
      if (event instanceof Event.SafepointEnd safepoint) {
        workBegins(startOf(safepoint.time(), safepoint.totalNanos()));
        stopped = false;
      } else if (event instanceof Event.End end) {
        expire(startOf(end.time(), end.nanos()));
        stopped = false;
      } else if (event instanceof Event.OutOfMemory failure) {
        workBegins(failure.time());
      }
      recorder.event(event);
      assess();
    }
  }

  @Override
  public void pauseEnded(CompletedPause pause) {
    workBegins(startOf(pause.time(), pause.nanos()));
    recorder.pauseEnded(pause);
  }

  @Override
  public void collectionEnded(CompletedCollection collection) {
    recorder.collectionEnded(collection);
  }

  /**
   * Returns the findings, after clearing those that have expired by now. It allocates nothing if
   * they have not changed.
   *
   * @param now on the model's clock, or {@link Units#NO_TIME}
   */
  public Diagnosis diagnosis(long now) {
    recorder.settleBy(now);
    assess();
    // A JVM that is stuck in a pause reports nothing, and has not recovered.
    if (!stopped) {
      expire(now);
    }
    long covered = 0;
    for (int i = 0; i < states.size(); i++) {
      FindingRule rule = states.get(i).rule;
      covered =
          31 * covered
              + (rule.appliesTo(recorder.evidence.jvm)
                  ? rule.missing(recorder.evidence).hashCode()
                  : 1);
    }
    if (diagnosis == null || covered != coverage) {
      coverage = covered;
      diagnosis = diagnose();
    }
    return diagnosis;
  }

  private static long startOf(long end, long nanos) {
    return end == NO_TIME ? NO_TIME : end - Math.max(0, nanos);
  }

  private void workBegins(long time) {
    recorder.settle();
    assess();
    expire(time);
    recorder.advance(time);
  }

  private void restart(long time) {
    workBegins(NO_TIME);
    for (RuleState state : states) {
      state.reset();
      update(state, recorder.evidence.now);
    }
    // A log may name the collector before the line that shows the restart.
    recorder = new EvidenceRecorder(longNanos, recorder.evidence.jvm.collector());
    recorder.advance(time);
    stopped = false;
  }

  private void assess() {
    Evidence evidence = recorder.evidence;
    if (evidence.changed.isEmpty()) {
      return;
    }
    for (int i = 0; i < states.size(); i++) {
      RuleState state = states.get(i);
      if (evidence.changed.remove(state.rule.code()) && state.rule.appliesTo(evidence.jvm)) {
        state.assess(evidence);
        if (state.worst() != null) {
          state.expire(evidence.now);
          update(state, evidence.now);
        }
      }
    }
  }

  /** Lowers or clears findings in the order, and at the times, that they expire. */
  private void expire(long time) {
    while (time != NO_TIME && nextExpiry <= time && nextExpiry != Long.MAX_VALUE) {
      long due = nextExpiry;
      for (RuleState state : states) {
        if (state.expiry() <= due) {
          state.expire(due);
          update(state, due);
        }
      }
    }
  }

  private void update(RuleState state, long time) {
    Assessment now = state.worst();
    Episode episode = state.episode;
    long nanos = recorder.evidence.isTimed() ? Units.between(start, time) : UNKNOWN;
    diagnosis = null;
    recorder.evidence.leaking = states.get(0).severity().atLeast(WARNING);
    recorder.evidence.heapIsFull =
        recorder.evidence.leaking || states.get(1).severity().atLeast(WARNING);
    nextExpiry = Long.MAX_VALUE;
    for (int i = 0; i < states.size(); i++) {
      nextExpiry = Math.min(nextExpiry, states.get(i).expiry());
    }
    if (episode != null && now != null && now.severity().atLeast(WARNING) == episode.alerts()) {
      boolean changed = now.severity() != episode.current.severity();
      episode.update(now);
      if (changed) {
        report(episode);
      }
      return;
    }
    if (episode != null) {
      episode.untilNanos = Math.max(0, nanos);
      // An INFO finding that becomes a WARNING is not kept as a cleared finding.
      if (now == null || episode.alerts()) {
        report(episode);
      } else {
        episodes.remove(episode);
      }
    }
    state.episode = now == null ? null : new Episode(state.rule.code(), nanos, now);
    if (state.episode != null) {
      remember(state.episode);
      report(state.episode);
    }
  }

  /** Keeps only the latest INFO of each code, and drops the oldest of the least severe. */
  private void remember(Episode added) {
    Episode least = null;
    for (int i = episodes.size() - 1; i >= 0; i--) {
      Episode other = episodes.get(i);
      if (other.code == added.code && !other.alerts()) {
        episodes.remove(i);
      } else if (other.untilNanos >= 0
          && (least == null || least.worst.severity().atLeast(other.worst.severity()))) {
        least = other;
      }
    }
    if (episodes.size() >= MAX_EPISODES) {
      episodes.remove(least);
    }
    episodes.add(added);
  }

  private void report(Episode episode) {
    if (listeners.isEmpty()) {
      return;
    }
    int rank = 1;
    for (RuleState state : states) {
      Episode other = state.episode;
      rank +=
          other != null && Episode.compare(other, other.current, episode, episode.current) < 0
              ? 1
              : 0;
    }
    Finding finding =
        episode.finding(rank, episode.current, suspects.getOrDefault(episode.code.name(), ""));
    for (Consumer<Finding> listener : listeners) {
      listener.accept(finding);
    }
  }

  private Diagnosis diagnose() {
    List<Episode> ranked = new ArrayList<>(episodes);
    List<Finding> history = new ArrayList<>();
    ranked.sort((a, b) -> Episode.compare(a, a.worst, b, b.worst));
    for (Episode episode : ranked) {
      history.add(
          episode.finding(
              history.size() + 1, episode.worst, suspects.getOrDefault(episode.code.name(), "")));
    }
    List<Finding> active = new ArrayList<>();
    ranked.sort((a, b) -> Episode.compare(a, a.current, b, b.current));
    for (Episode episode : ranked) {
      if (episode.untilNanos < 0) {
        active.add(
            episode.finding(
                active.size() + 1,
                episode.current,
                suspects.getOrDefault(episode.code.name(), "")));
      }
    }
    List<String> checked = new ArrayList<>();
    List<String> unchecked = new ArrayList<>();
    for (RuleState state : states) {
      if (state.rule.appliesTo(recorder.evidence.jvm)) {
        String missing = state.rule.missing(recorder.evidence);
        if (missing.isEmpty()) {
          checked.add(state.rule.code().name());
        } else {
          unchecked.add(state.rule.code() + ", which needs " + missing);
        }
      }
    }
    if (!recorder.evidence.isTimed() && recorder.evidence.collections > 0) {
      unchecked.add("the share of time that any cause takes, which needs timestamps");
    }
    return new Diagnosis(active, history, checked, unchecked);
  }
}
