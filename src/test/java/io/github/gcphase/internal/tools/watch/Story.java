package io.github.gcphase.internal.tools.watch;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.Detail;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.event.EvacuationStats;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.WorkerTimes;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import java.time.Duration;

/** Feeds collections to the real model, and returns the bean that results. */
public final class Story {
  private static final long MILLI = 1_000_000;

  private final Analysis analysis = Analysis.live(Duration.ofMinutes(5), Duration.ofMillis(500), 0);
  private final Model model = analysis.model();
  private long time;
  private long id;
  private String status = "OK: the GC log";

  /** A young pause of 10 ms, 8 of them in Evacuate and 6 of those in Object Copy. */
  @CanIgnoreReturnValue
  public Story young() {
    model.accept(new Event.Begin(id, Kind.YOUNG, "Pause Young", "Eden", time, true));
    time += 10 * MILLI;
    report("Prepare", 0, MILLI);
    report("Evacuate", 0, 8 * MILLI);
    report("Roots", 1, MILLI / 100);
    report("Object Copy", 1, 6 * MILLI);
    EvacuationStats evacuation = new EvacuationStats(5, 4, 3, MILLI, 10, 4, -1, -1, -1);
    model.accept(new Event.End(id++, time, 10 * MILLI, 90 << 20, 30 << 20, evacuation, false));
    time += 1000 * MILLI;
    return this;
  }

  /** A marking of 2 s, with a short phase, a long one, and a Remark of 1 ms inside a third. */
  public Story marking() {
    model.accept(new Event.Begin(id, Kind.CONCURRENT_MARK, "Mark Cycle", "", time, true));
    phase("Clear", false, 200);
    phase("Rebuild", false, 1700);
    model.accept(new Event.PhaseStart(id, "Mark", false, time));
    phase("Pause Remark", true, 1);
    time += 99 * MILLI;
    model.accept(new Event.PhaseEnd(id, "Mark", time, 100 * MILLI));
    model.accept(new Event.End(id++, time, 2000 * MILLI, -1, -1));
    return this;
  }

  Story status(String status) {
    this.status = status;
    return this;
  }

  public GcPhaseMXBean bean() {
    return GcPhaseMXBeanImpl.of(analysis.read(time, Detail.FULL, Status.parse(status)));
  }

  private void report(String name, int depth, long nanos) {
    model.accept(new Event.PhaseReport(id, name, true, depth, time, nanos, WorkerTimes.NONE));
  }

  private void phase(String name, boolean pause, long millis) {
    model.accept(new Event.PhaseStart(id, name, pause, time));
    time += millis * MILLI;
    model.accept(new Event.PhaseEnd(id, name, time, millis * MILLI));
  }
}
