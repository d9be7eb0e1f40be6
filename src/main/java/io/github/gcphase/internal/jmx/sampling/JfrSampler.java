package io.github.gcphase.internal.jmx.sampling;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.jmx.Sampler;
import io.github.gcphase.internal.jmx.sampling.Recordings.Recording;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Samples with JFR through diagnostic commands, which reach the monitored JVM whether that is this
 * one or another. One sample of sites runs at a time, beside leak sampling.
 */
public final class JfrSampler implements Sampler, AutoCloseable {
  /** A private folder that the monitored JVM can write. Closing removes it and its files. */
  public interface Folder extends Closeable {
    String pathInJvm();

    Path path();

    /** Writes a file that the JVM can read, and returns its path there. */
    default String write(String name, String text) throws IOException {
      Files.writeString(path().resolve(name), text);
      return pathInJvm() + "/" + name;
    }
  }

  /** The monitored JVM's file system. */
  public interface Folders {
    Folder create() throws IOException;

    /** Returns where this process finds one of the JVM's files. */
    default Path localPath(Path inJvm) throws IOException {
      return inJvm;
    }
  }

  public static final String FILE = "sample.jfr";

  /** How soon a sample notices a new recording, which loses that much if it is in memory. */
  static final long CHECK_MILLIS = 250;

  /** One of JFR's chunks holds several times this many events, so it has dropped none of fewer. */
  private static final long MANY_EVENTS = 50_000;

  private static final String DISCARDS_CODE =
      "Starting JFR discards nearly all of this JVM's compiled code, so it is slow until it has compiled it again. That happens once, and not with -javaagent:gcphase.jar or from JDK 25.\n";

  private static final Duration CLOSE_WAIT = Duration.ofSeconds(5);

  private interface Step<T> {
    T run() throws IOException, InterruptedException;
  }

  private final Engine engine;
  private final SampledJvm jvm;
  private final Folders folders;
  private final Duration pauseThreshold;
  private final Semaphore idle = new Semaphore(1);
  private final CountDownLatch closed = new CountDownLatch(1);

  // Made at their first use, so that a JVM that is never sampled does not load them.
  private @Nullable Recordings recordings;
  private @Nullable LeakSampling leaks;
  private @Nullable ClassHistograms histograms;

  /** With {@code autoSample} it follows the engine's findings from now on. */
  public JfrSampler(Jcmd jcmd, Engine engine, Options options, Folders folders) {
    this.engine = engine;
    this.folders = folders;
    jvm = new SampledJvm(jcmd, engine);
    pauseThreshold = options.pauseThreshold();
    if (options.autoSample()) {
      engine.analysis().findings().addListener(new AutoSampler(this, engine, closed));
    }
  }

  @Override
  public String cost() {
    return attempt(() -> jvm.wouldDiscardCompiledCode() ? DISCARDS_CODE : "");
  }

  @Override
  public String startLeakSampling(long seconds) {
    checkSeconds(seconds, MAX_LEAK_SECONDS);
    return attempt(() -> leaks().start(seconds));
  }

  @Override
  public String stopLeakSampling() {
    return attempt(() -> leaks().stop());
  }

  @Override
  public String leakSuspects() {
    return attempt(() -> leaks().suspects());
  }

  @Override
  public String compareClassHistograms() {
    return attempt(() -> histograms().compare());
  }

  @Override
  public String allocationSites(int seconds) {
    return sample(SampleKind.ALLOCATION, seconds, () -> new AllocationSites(jvm.feature() >= 16));
  }

  @Override
  public String humongousSites(int seconds) {
    return sample(SampleKind.HUMONGOUS, seconds, () -> new HumongousSites(jvm.humongousBytes()));
  }

  @Override
  public String explicitGcCallers(int seconds) {
    return sample(
        SampleKind.EXPLICIT_GC,
        seconds,
        () -> {
          jvm.requireSystemGcEvents();
          return new ExplicitGcCallers();
        });
  }

  /** Cuts all sampling short, and waits for its files to be removed. */
  @Override
  public void close() {
    closed.countDown();
    if (Uninterruptibles.tryAcquireUninterruptibly(idle, CLOSE_WAIT)) {
      idle.release();
    }
    LeakSampling running;
    synchronized (this) {
      running = leaks;
    }
    if (running != null) {
      running.end("the monitor was closed");
    }
  }

  static String reason(Throwable failure) {
    DebugLog.print("sampling", failure);
    return Text.printable(
        failure instanceof IOException ? String.valueOf(failure.getMessage()) : failure.toString());
  }

  private String sample(SampleKind kind, int seconds, Step<SiteTable> tables) {
    checkSeconds(seconds, MAX_SECONDS);
    if (!idle.tryAcquire()) {
      return NOT_SAMPLED + "another sample is running.\n";
    }
    try {
      return attempt(
          () -> {
            jvm.requireRoomForJfr();
            String unseen = kind == SampleKind.ALLOCATION ? jvm.unseenAllocations() : "";
            SampleResult result = record(tables.run(), seconds).after(unseen);
            if (!result.suspect().isEmpty()) {
              kind.publish(engine, result);
            }
            return result.text();
          });
    } finally {
      idle.release();
    }
  }

  private SampleResult record(SiteTable table, int seconds)
      throws IOException, InterruptedException {
    LongSummaryStatistics times = new LongSummaryStatistics();
    long left = seconds * 1000L;
    try (Recording recording = recordings().start(table.settings(), seconds)) {
      long end = System.nanoTime() / 1_000_000 + left;
      while (left > 0 && !recording.isDisturbed()) {
        if (closed.await(Math.min(left, CHECK_MILLIS), MILLISECONDS)) {
          throw new IOException("the monitor was closed");
        }
        left = end - System.nanoTime() / 1_000_000;
      }
      recording.read(table.andThen(event -> times.accept(event.getEndTime().toEpochMilli())));
    }
    double kept = (double) (times.getMax() - times.getMin());
    if (times.getCount() > MANY_EVENTS && kept < 0.9 * (seconds * 1000L - left)) {
      return table.result(Text.brief(kept) + " (JFR keeps only its newest 16 MiB of events)");
    }
    return table.result(
        left > 0
            ? Text.brief(seconds * 1000.0 - left) + " (until another JFR recording began)"
            : seconds + " s");
  }

  private String attempt(Step<String> step) {
    try {
      return closed.getCount() == 0 ? NOT_SAMPLED + "the monitor is closed.\n" : step.run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return NOT_SAMPLED + "the calling thread was interrupted.\n";
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
      return NOT_SAMPLED + reason(e) + ".\n";
    }
  }

  private synchronized Recordings recordings() {
    if (recordings == null) {
      recordings = new Recordings(jvm, folders);
    }
    return recordings;
  }

  private synchronized LeakSampling leaks() {
    if (leaks == null) {
      leaks = new LeakSampling(jvm, recordings(), engine, pauseThreshold);
      engine.model().addListener(leaks);
    }
    return leaks;
  }

  private synchronized ClassHistograms histograms() {
    if (histograms == null) {
      histograms = new ClassHistograms(jvm);
    }
    return histograms;
  }

  private static void checkSeconds(long seconds, long max) {
    if (seconds < 1 || seconds > max) {
      throw new IllegalArgumentException("seconds must be from 1 to " + max + ", not " + seconds);
    }
  }
}
