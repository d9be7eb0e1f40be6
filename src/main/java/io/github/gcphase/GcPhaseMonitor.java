package io.github.gcphase;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.internal.agent.Monitor;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.jmx.MBeanRegistrations;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMX;
import org.jspecify.annotations.Nullable;

/**
 * Monitors this JVM's garbage collector and registers {@link GcPhaseMXBean} with the platform MBean
 * server.
 *
 * <pre>{@code
 * try (GcPhaseMonitor monitor = GcPhaseMonitor.start()) {
 *   System.out.println(monitor.bean().describeLast());
 * }
 * }</pre>
 *
 * <p>A JVM has one monitor. If it is already running, as under the agent, a start joins it and
 * keeps its options. It stops at the last close. Safe for use by many threads.
 */
public final class GcPhaseMonitor implements AutoCloseable {
  private static final PhaseScope NO_OP_SCOPE =
      new PhaseScope() {
        @Override
        public void setPercent(double percent) {}

        @Override
        public void close() {}
      };

  /** Null if the running monitor belongs to another class loader. */
  private final @Nullable Monitor monitor;

  private final AtomicBoolean closed = new AtomicBoolean();

  private GcPhaseMonitor(@Nullable Monitor monitor) {
    this.monitor = monitor;
  }

  /** Starts with the default options. */
  public static GcPhaseMonitor start() {
    return builder().start();
  }

  /** Returns a builder that holds the default options. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the bean's values without going through JMX. */
  public GcPhaseMXBean bean() {
    return monitor != null
        ? monitor.bean()
        : JMX.newMXBeanProxy(
            ManagementFactory.getPlatformMBeanServer(),
            MBeanRegistrations.NAME,
            GcPhaseMXBean.class);
  }

  /**
   * Starts a phase of the application's own, such as a cache sweep, inside the latest one that this
   * thread has open. It shows as {@link GcState#OTHER}, is timed in the phase bean {@code
   * scope.<name>}, and is never a GC pause.
   *
   * <p>The first 64 keys get a bean each, and later ones share {@code scope._other}. Nothing is
   * shown after {@link #close}, or if a copy of gcphase in another class loader runs the monitor.
   */
  public PhaseScope begin(String name) {
    requireNonNull(name, "name");
    return monitor == null || closed.get() ? NO_OP_SCOPE : monitor.begin(name);
  }

  /**
   * Removes the listeners, beans, threads and files, unless another start still needs them. A
   * second call does nothing.
   */
  @Override
  public void close() {
    if (!closed.getAndSet(true) && monitor != null) {
      monitor.release();
    }
  }

  /** Options, which are all checked before any is applied. */
  public static final class Builder {
    private Detail detail = Options.DEFAULTS.detail();
    private Duration window = Options.DEFAULTS.window();
    private Duration pauseThreshold = Options.DEFAULTS.pauseThreshold();
    private @Nullable Path dir;
    private @Nullable Path record;
    private boolean autoSample;
    private boolean debug;

    private Builder() {}

    /** Sets how much the JVM logs for the monitor. The default is {@link Detail#FULL}. */
    @CanIgnoreReturnValue
    public Builder detail(Detail detail) {
      this.detail = requireNonNull(detail);
      return this;
    }

    /**
     * Sets how far back the {@code Recent} attributes look, from a second to a day. The default is
     * 5 minutes.
     */
    @CanIgnoreReturnValue
    public Builder window(Duration window) {
      this.window = requireNonNull(window);
      return this;
    }

    /**
     * Sets the shortest pause that sends {@link GcPhaseMXBean#LONG_PAUSE}, up to a day. The default
     * is 500 ms.
     */
    @CanIgnoreReturnValue
    public Builder pauseThreshold(Duration pauseThreshold) {
      this.pauseThreshold = requireNonNull(pauseThreshold);
      return this;
    }

    /**
     * Sets where the private GC log's folder is created. The default is {@code /dev/shm}, or else
     * the temporary folder.
     */
    @CanIgnoreReturnValue
    public Builder dir(Path dir) {
      this.dir = requireNonNull(dir);
      return this;
    }

    /**
     * Keeps a record of this JVM's life in this folder, for the {@code report} command. If it
     * cannot be written, {@code Status} says why. The default is no record.
     */
    @CanIgnoreReturnValue
    public Builder record(Path dir) {
      this.record = requireNonNull(dir);
      return this;
    }

    /** Lets a finding start the JFR sample that finds its code. The default is off. */
    @CanIgnoreReturnValue
    public Builder autoSample(boolean autoSample) {
      this.autoSample = autoSample;
      return this;
    }

    /** Prints the first 100 exceptions that the monitor catches on standard error. */
    @CanIgnoreReturnValue
    public Builder debug(boolean debug) {
      this.debug = debug;
      return this;
    }

    /**
     * Starts monitoring. If the GC log cannot be enabled it still starts, and {@code Status} says
     * why.
     *
     * @throws IllegalArgumentException if an option is out of range
     */
    public GcPhaseMonitor start() {
      return new GcPhaseMonitor(
          Monitor.acquireRegistered(
              new Options(
                  detail,
                  window,
                  dir,
                  Duration.ZERO,
                  pauseThreshold,
                  record,
                  autoSample,
                  debug,
                  false)));
    }
  }
}
