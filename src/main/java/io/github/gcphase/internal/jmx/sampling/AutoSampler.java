package io.github.gcphase.internal.jmx.sampling;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.github.gcphase.Finding;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.Reading;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.jmx.Sampler;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** Starts the sample that fits a WARNING or CRITICAL finding, each kind at most once an hour. */
final class AutoSampler implements Consumer<Finding> {
  private static final long REST_SECONDS = 3600;

  /**
   * A refusal, as in a full heap, costs little and may soon pass. Each next wait is twice as long.
   */
  private static final long FIRST_RETRY_SECONDS = 2;

  private static final long LAST_RETRY_SECONDS = 60;

  private static final int ALLOCATION_SECONDS = 10;

  /** A leak is asked for this often, each time after twice as long. */
  private static final int LEAK_RESULTS = 5;

  private static final long LEAST_LEAK_SECONDS = 5;

  private final Sampler sampler;
  private final Engine engine;
  private final CountDownLatch closed;

  /** The kinds whose thread is sampling or resting. */
  private final Set<SampleKind> busy = ConcurrentHashMap.newKeySet();

  AutoSampler(Sampler sampler, Engine engine, CountDownLatch closed) {
    this.sampler = sampler;
    this.engine = engine;
    this.closed = closed;
  }

  /** Called under the model's lock. */
  @Override
  public void accept(Finding finding) {
    for (SampleKind kind : SampleKind.values()) {
      if (alerts(finding, kind) && busy.add(kind)) {
        try {
          Daemons.thread("gcphase-auto-sample", () -> follow(kind)).start();
        } catch (OutOfMemoryError e) {
          busy.remove(kind);
        }
      }
    }
  }

  /** Samples once, and again after each rest while the finding lasts and has no suspect. */
  private void follow(SampleKind kind) {
    try {
      boolean again = true;
      for (long retry = FIRST_RETRY_SECONDS;
          again;
          retry = Math.min(2 * retry, LAST_RETRY_SECONDS)) {
        boolean refused = sample(kind).startsWith(Sampler.NOT_SAMPLED);
        again =
            !closed.await(refused ? retry : REST_SECONDS, SECONDS)
                && alert(engine.read(), kind).filter(f -> f.suspects().isEmpty()).isPresent();
      }
    } catch (InterruptedException e) {
      DebugLog.print("sampling for a finding", e);
    } finally {
      busy.remove(kind);
    }
  }

  private String sample(SampleKind kind) throws InterruptedException {
    return switch (kind) {
      case LEAK -> sampleLeak();
      case ALLOCATION -> sampler.allocationSites(ALLOCATION_SECONDS);
      case HUMONGOUS -> sampler.humongousSites(ALLOCATION_SECONDS);
      // Calls can be a minute apart.
      case EXPLICIT_GC -> sampler.explicitGcCallers(Sampler.MAX_SECONDS);
    };
  }

  /**
   * A cache looks like a leak in a sample that is shorter than its entries live, so the sample's
   * length follows the time that the live set has been rising. The first result must also come well
   * before the heap is full.
   */
  private String sampleLeak() throws InterruptedException {
    LiveSetTrend trend = engine.read().diagnosis().trend();
    double millis = trend.latestMillis() - trend.sinceMillis();
    if (trend.fullMillis() >= 0) {
      millis = Math.min(millis, trend.fullMillis() - trend.latestMillis());
    }
    int lastToFirst = 1 << (LEAK_RESULTS - 1);
    long first =
        Math.min(
            Math.max(LEAST_LEAK_SECONDS, (long) (millis / 8000)),
            Sampler.MAX_LEAK_SECONDS / lastToFirst);
    String started = sampler.startLeakSampling(first * lastToFirst);
    // The last result comes by itself, when the sampling ends.
    for (int i = 0; i < LEAK_RESULTS - 1 && !started.startsWith(Sampler.NOT_SAMPLED); i++) {
      if (!closed.await(first << Math.max(0, i - 1), SECONDS)) {
        String unused = sampler.leakSuspects();
      }
    }
    return started;
  }

  private static Optional<Finding> alert(Reading reading, SampleKind kind) {
    return reading.diagnosis().active().stream().filter(f -> alerts(f, kind)).findFirst();
  }

  private static boolean alerts(Finding finding, SampleKind kind) {
    return finding.untilMillis() < 0
        && FindingText.level(finding) > 0
        && kind.codes().contains(finding.code());
  }
}
