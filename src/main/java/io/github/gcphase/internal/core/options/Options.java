package io.github.gcphase.internal.core.options;

import static java.util.Objects.requireNonNull;

import io.github.gcphase.Detail;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Validated options.
 *
 * @param dir the parent of the private GC log's folder, or null for /dev/shm or java.io.tmpdir
 * @param record the folder for the record of this JVM's life, or null for none
 * @param autoSample whether a WARNING starts the JFR sample that finds its code
 * @param sinceJvmStart whether to count collections that ended before the monitor started
 */
public record Options(
    Detail detail,
    Duration window,
    @Nullable Path dir,
    Duration delay,
    Duration pauseThreshold,
    @Nullable Path record,
    boolean autoSample,
    boolean debug,
    boolean sinceJvmStart) {
  /** The delay gives {@code main} a second to choose its LogManager and MBeanServerBuilder. */
  public static final Options DEFAULTS =
      new Options(
          Detail.FULL,
          Duration.ofMinutes(5),
          null,
          Duration.ofMillis(1200),
          Duration.ofMillis(500));

  /** Throws {@link IllegalArgumentException}, which names the option, for a value out of range. */
  public Options {
    requireNonNull(detail, "detail");
    check("window", window, 1);
    check("delay", delay, 0);
    check("pauseThreshold", pauseThreshold, 0);
  }

  public Options(
      Detail detail, Duration window, @Nullable Path dir, Duration delay, Duration pauseThreshold) {
    this(detail, window, dir, delay, pauseThreshold, null, false, false, false);
  }

  /** Returns these options for an agent loaded with {@code -javaagent}. */
  public Options fromJvmStart() {
    return new Options(detail, window, dir, delay, pauseThreshold, record, autoSample, debug, true);
  }

  public Options withDetail(Detail other) {
    return new Options(
        other, window, dir, delay, pauseThreshold, record, autoSample, debug, sinceJvmStart);
  }

  public Options withAutoSample(boolean other) {
    return new Options(
        detail, window, dir, delay, pauseThreshold, record, other, debug, sinceJvmStart);
  }

  private static void check(String name, Duration value, int leastSeconds) {
    if (value.compareTo(Duration.ofSeconds(leastSeconds)) < 0
        || value.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(name + " must be from " + leastSeconds + "s to 24h");
    }
  }
}
