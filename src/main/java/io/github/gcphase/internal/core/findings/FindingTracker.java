package io.github.gcphase.internal.core.findings;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.findings.episodes.Episode;
import io.github.gcphase.internal.core.findings.episodes.Episodes;
import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.EvidenceRecorder;
import io.github.gcphase.internal.core.findings.rules.FindingCode;
import io.github.gcphase.internal.core.findings.rules.FindingRule;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.CompletedPause;
import io.github.gcphase.internal.core.model.CompletedSafepoint;
import io.github.gcphase.internal.core.model.ModelListener;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rules as evidence arrives, and keeps the findings. Apart from adding and removing
 * listeners, every call needs the model's lock.
 */
public final class FindingTracker implements ModelListener {
  private static final List<FindingCode> CODES = List.of(FindingCode.values());

  private final Episodes episodes = new Episodes(this::report);
  private final List<Consumer<Finding>> listeners = new CopyOnWriteArrayList<>();
  private final Map<String, String> suspects = new HashMap<>();
  private final long longNanos;
  private final boolean live;
  private EvidenceRecorder recorder;
  private @Nullable Diagnosis diagnosis;
  private long diagnosedVersion;
  private long diagnosedAt;
  private long start = NO_TIME;
  private boolean stopped;

  /**
   * Makes a tracker for which a pause of this length is long.
   *
   * @param live false for a saved log or recording
   */
  public FindingTracker(Duration pauseThreshold, boolean live) {
    this.live = live;
    longNanos = Math.max(1, pauseThreshold.toNanos());
    recorder = new EvidenceRecorder(longNanos, Collector.UNKNOWN, episodes::charged);
  }

  /**
   * Adds a listener that is called, under the model's lock, when a finding starts, changes its
   * severity or its suspects, or clears.
   */
  public void addListener(Consumer<Finding> listener) {
    listeners.add(listener);
  }

  public void removeListener(Consumer<Finding> listener) {
    listeners.remove(listener);
  }

  /** Gives the finding with this code the result of a sample. */
  public void setSuspects(String code, String text) {
    if (!text.equals(suspects.put(code, text))) {
      diagnosis = null;
      episodes.current().stream()
          .filter(episode -> episode.code().name().equals(code))
          .forEach(episode -> report(episode, NO_TIME));
    }
  }

  @Override
  public void started(long time) {
    start = time;
  }

  @Override
  public void event(Event event) {
    if (event instanceof Event.PhaseReport phase) {
      recorder.phaseEnded(phase.name(), phase.nanos());
    } else if (event instanceof Event.PhaseEnd phase) {
      recorder.phaseEnded(phase.name(), phase.nanos());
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
      if (event instanceof Event.End end) {
        episodes.expire(recorder.evidence, startOf(end.time(), end.nanos()));
      } else if (event instanceof Event.OutOfMemory failure) {
        workBegins(failure.time());
      } else if (event instanceof Event.MemoryUse use
          && use.time() != NO_TIME
          && isIdleAt(use.time())) {
        workBegins(use.time());
      }
      stopped &= !(event instanceof Event.End || event instanceof Event.SafepointEnd);
      recorder.event(event);
      episodes.assess(recorder.evidence);
    }
  }

  @Override
  public void pauseEnded(CompletedPause pause) {
    workBegins(startOf(pause.time(), pause.nanos()));
    recorder.pauseEnded(pause);
  }

  @Override
  public void safepointEnded(CompletedSafepoint safepoint) {
    workBegins(startOf(safepoint.time(), safepoint.nanos()));
    recorder.safepointEnded(safepoint);
  }

  @Override
  public void collectionEnded(CompletedCollection collection) {
    recorder.collectionEnded(collection);
  }

  /**
   * Returns the findings, after clearing those that have expired by now. It returns the same
   * object, and allocates nothing, if they have not changed.
   *
   * @param now on the model's clock, or {@link Units#NO_TIME}
   */
  public Diagnosis diagnosis(long now) {
    return diagnosis(now, 0);
  }

  /** The same, with figures that may be this old as long as no severity has changed. */
  public Diagnosis diagnosis(long now, long maxAgeNanos) {
    Evidence evidence = recorder.evidence;
    if (!recorder.isWaitingAt(now)) {
      recorder.settle();
    }
    episodes.assess(evidence);
    // A JVM that is stuck in a pause reports nothing, and has not recovered.
    if (!stopped) {
      episodes.expire(evidence, now);
    }
    long version =
        episodes.version(Units.between(start, now)) * 31
            + evidence.window(Cause.OWN_OPERATION).total().count();
    for (int i = 0; i < CODES.size(); i++) {
      FindingRule rule = CODES.get(i).rule;
      version =
          31 * version + (rule.appliesTo(evidence.jvm()) ? rule.missing(evidence).hashCode() : 1);
    }
    boolean recent = maxAgeNanos > 0 && now - diagnosedAt < maxAgeNanos;
    if (diagnosis == null || (version != diagnosedVersion && !recent)) {
      diagnosedAt = now;
      diagnosis = builder(now).build();
      diagnosedVersion = version;
    }
    return diagnosis;
  }

  private boolean isIdleAt(long time) {
    return !stopped && !recorder.isWaitingAt(time);
  }

  private static long startOf(long end, long nanos) {
    return end == NO_TIME ? NO_TIME : end - Math.max(0, nanos);
  }

  private void workBegins(long time) {
    recorder.settle();
    episodes.assess(recorder.evidence);
    episodes.expire(recorder.evidence, time);
    recorder.advance(time);
  }

  private void restart(long time) {
    workBegins(NO_TIME);
    episodes.endAll(recorder.evidence);
    // A log may name the collector before the line that shows the restart.
    recorder =
        new EvidenceRecorder(longNanos, recorder.evidence.jvm().collector(), episodes::charged);
    recorder.advance(time);
    stopped = false;
  }

  private void report(Episode episode, long until) {
    diagnosis = null;
    if (!listeners.isEmpty()) {
      Finding finding = builder(recorder.evidence.now()).active(episode, until);
      listeners.forEach(listener -> listener.accept(finding));
    }
  }

  private DiagnosisBuilder builder(long now) {
    return new DiagnosisBuilder(
        episodes, recorder.evidence, suspects, start, Units.between(start, now), live);
  }
}
