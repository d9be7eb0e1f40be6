package io.github.gcphase.internal.jmx.sampling;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.ModelListener;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.jmx.Sampler;
import io.github.gcphase.internal.jmx.sampling.Recordings.Recording;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps JFR's sampler of old objects running in the background, and asks it for suspects. */
final class LeakSampling implements ModelListener {
  /**
   * The recording is replaced this often, and is started for twice as long. So the JVM soon ends it
   * if this process dies, and JFR drops the stack traces that it has gathered meanwhile.
   */
  private static final long RENEW_SECONDS = 600;

  /** JFR looks at the clock once in a million references, which takes up to about this long. */
  private static final Duration CUTOFF_STEP = Duration.ofMillis(100);

  private final SampledJvm jvm;
  private final Recordings recordings;
  private final Engine engine;
  private final Duration pauseThreshold;
  private volatile CollectionTimes collections = new CollectionTimes();
  private @Nullable Recording recording;
  private long startEpochMillis;
  private long endNanos;
  private long renewNanos;
  private boolean hadSuspect;
  private String result = "";
  private String ending = Sampler.NOT_SAMPLED + "leak sampling has not been started.\n";

  LeakSampling(SampledJvm jvm, Recordings recordings, Engine engine, Duration pauseThreshold) {
    this.jvm = jvm;
    this.recordings = recordings;
    this.engine = engine;
    this.pauseThreshold = pauseThreshold;
  }

  @Override
  public void collectionEnded(CompletedCollection collection) {
    Kind kind = collection.kind();
    // G1 clears JFR's references to old garbage when it marks, and a mixed pause clears few.
    boolean old = kind == Kind.CONCURRENT_MARK || (kind.collectsOld() && kind != Kind.MIXED);
    collections.add(collection.endEpochMillis() - collection.nanos() / 1_000_000, old);
  }

  /** If it runs already, it keeps its samples and runs for at least this much longer. */
  synchronized String start(long seconds) throws IOException, InterruptedException {
    boolean wasRunning = recording != null;
    if (!wasRunning) {
      jvm.requireOldObjectSamples();
      jvm.requireRoomForJfr();
    }
    if (!wasRunning || SECONDS.toNanos(seconds) > endNanos - System.nanoTime()) {
      renew(seconds, false);
      endNanos = System.nanoTime() + SECONDS.toNanos(seconds);
    }
    if (!wasRunning) {
      startEpochMillis = System.currentTimeMillis();
      engine.refresh();
      collections = new CollectionTimes();
      hadSuspect = false;
      result = "";
      CollectionTimes run = collections;
      Daemons.thread("gcphase-leak-sampling", () -> watch(run)).start();
    }
    return Text.format(
        "%s, and ends in %s.\n",
        wasRunning ? "Leak sampling was running already" : Sampler.LEAK_STARTED,
        Text.brief((endNanos - System.nanoTime()) / 1e6));
  }

  synchronized String stop() {
    if (recording == null) {
      return "Leak sampling is not running.\n";
    }
    String why = "";
    try {
      ask();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      why = JfrSampler.reason(e);
    } finally {
      end(why);
    }
    return ending;
  }

  synchronized String suspects() {
    String state = recording == null ? ending : "";
    if (recording != null && System.nanoTime() - endNanos >= 0) {
      state = stop();
    } else if (recording != null) {
      try {
        ask();
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        state = Sampler.NOT_SAMPLED + JfrSampler.reason(e) + ".\n";
      }
    }
    return result.isEmpty() || state.isEmpty() ? result + state : result + "\n" + state;
  }

  /** Ends the recording without reading it, for this reason or else on time. */
  synchronized void end(String why) {
    Recording ended = recording;
    recording = null;
    ending =
        why.isEmpty()
            ? "Leak sampling has ended.\n"
            : Sampler.NOT_SAMPLED + "leak sampling ended without a last result: " + why + ".\n";
    try (ended) {
      // Closing stops it.
    } catch (IOException e) {
      DebugLog.print("ending leak sampling", e);
    }
  }

  private void watch(CollectionTimes run) {
    do {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(JfrSampler.CHECK_MILLIS));
    } while (step(run));
  }

  @SuppressWarnings("ReferenceEquality") // A later start has another object, and its own thread.
  private synchronized boolean step(CollectionTimes run) {
    if (recording == null || run != collections) {
      return false;
    }
    try {
      if (System.nanoTime() - endNanos >= 0) {
        String unused = stop();
      } else if (!engine.isHeapNearlyFull()) {
        renewIfDue();
      }
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      end(JfrSampler.reason(e));
    }
    return true;
  }

  private void renewIfDue() throws IOException {
    long now = System.nanoTime();
    boolean disturbed = requireNonNull(recording).isDisturbed();
    if (disturbed || now - renewNanos >= 0) {
      renew(Math.max(0, Duration.ofNanos(endNanos - now).toSeconds()), disturbed);
    }
  }

  /** JFR keeps its samples as long as any recording enables them. */
  private void renew(long secondsLeft, boolean restart) throws IOException {
    Recording previous = recording;
    List<String> settings = settings(Duration.ZERO);
    long seconds = Math.min(secondsLeft, 2 * RENEW_SECONDS);
    recording =
        restart ? recordings.restart(settings, seconds) : recordings.start(settings, seconds);
    renewNanos = System.nanoTime() + SECONDS.toNanos(RENEW_SECONDS);
    if (previous != null) {
      previous.close();
    }
  }

  /** Stops the JVM to search for paths only if objects accumulate. */
  private void ask() throws IOException {
    renewIfDue();
    SampleResult found = read(Duration.ZERO);
    Duration cutoff = pauseThreshold.minus(CUTOFF_STEP).dividedBy(2);
    if (found.accumulates() && cutoff.toMillis() > 0 && jvm.canSearchPaths()) {
      found = read(cutoff);
    }
    found = found.after(jvm.unseenAllocations());
    result = found.text();
    // Only the run that named a suspect withdraws it, and not for want of samples.
    hadSuspect |= !found.suspect().isEmpty();
    if (!found.suspect().isEmpty() || (hadSuspect && found.rulesOutLeak())) {
      SampleKind.LEAK.publish(engine, found);
    }
  }

  private SampleResult read(Duration cutoff) throws IOException {
    jvm.requireHeapNotFull();
    LeakSamples samples = new LeakSamples(cutoff);
    // JFR reports the samples when a recording stops, with that recording's cutoff.
    try (Recording brief = recordings.start(settings(cutoff), Sampler.MAX_SECONDS)) {
      brief.read(samples);
    }
    return samples.result(startEpochMillis, System.currentTimeMillis(), collections);
  }

  private static List<String> settings(Duration cutoff) {
    List<String> settings = new ArrayList<>(SiteTable.withStackTraces(OldObject.EVENT));
    settings.add(OldObject.EVENT + "#cutoff=" + cutoff.toMillis() + " ms");
    return settings;
  }
}
