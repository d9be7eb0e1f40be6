package io.github.gcphase.internal.core.engine;

import io.github.gcphase.Detail;
import io.github.gcphase.Timeline;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.findings.Diagnosis;
import io.github.gcphase.internal.core.findings.FindingTracker;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.timeline.TimelineRecorder;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model with the findings and the timeline that are derived from its events. The agent, {@code
 * serve} and {@code replay} all use this, so they agree.
 */
public final class Analysis {
  /** Collections kept of a saved log. Each of G1's takes about 4 KB. */
  private static final int LOG_HISTORY = 1000;

  private final Model model;
  private final boolean live;
  private final FindingTracker findings;
  private final TimelineRecorder timeline;
  private FindingTable table = FindingTable.of(List.of());
  private @Nullable Diagnosis tabulated;

  private Analysis(Model model, Duration pauseThreshold, boolean live) {
    this.model = model;
    this.live = live;
    findings = new FindingTracker(pauseThreshold, live);
    timeline = live ? TimelineRecorder.live(model) : TimelineRecorder.forLogs(model);
    findings.addListener(timeline::findingChanged);
    model.addListener(findings);
    model.addListener(timeline);
  }

  /** For a running JVM that is monitored from this time on. */
  public static Analysis live(Duration window, Duration pauseThreshold, long start) {
    return new Analysis(new Model(window, Model.LIVE_HISTORY, start), pauseThreshold, true);
  }

  /** For saved logs, of which more is kept. Monitoring begins at their first time stamp. */
  public static Analysis ofLogs(Duration window, Duration pauseThreshold) {
    return new Analysis(new Model(window, LOG_HISTORY, Units.NO_TIME), pauseThreshold, false);
  }

  public Model model() {
    return model;
  }

  /** For adding and removing listeners. Its other methods need the model's lock. */
  public FindingTracker findings() {
    return findings;
  }

  /** Returns the model and the findings as of one instant. */
  public Reading read(long now, Detail detail, Status status) {
    return read(now, detail, status, 0);
  }

  /** See {@link FindingTracker#diagnosis(long, long)}. */
  @SuppressWarnings(
      "ReferenceEquality") // The tracker returns the same object until a finding changes.
  Reading read(long now, Detail detail, Status status, long maxFindingAgeNanos) {
    synchronized (model) {
      Diagnosis diagnosis = findings.diagnosis(now, maxFindingAgeNanos);
      if (diagnosis != tabulated) {
        // A log is judged as a whole, so a finding that cleared before its end still counts.
        table = FindingTable.of(live ? diagnosis.active() : diagnosis.verdict());
        tabulated = diagnosis;
      }
      return new Reading(
          model.snapshot(now),
          table,
          diagnosis,
          () -> timeline(now),
          detail,
          status,
          Endings.UNKNOWN);
    }
  }

  public Timeline timeline(long now) {
    synchronized (model) {
      Diagnosis diagnosis = findings.diagnosis(now);
      return timeline.timeline(now, diagnosis.history(), diagnosis.trend());
    }
  }
}
