package io.github.gcphase.internal.tools.watch;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.tools.client.CollectionHistory;
import io.github.gcphase.internal.tools.client.TargetReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Polls a target and shows each answer. A read can block for a whole pause, so it runs on another
 * thread.
 */
public final class Watcher {
  /** The most collections in the table. */
  public static final int HISTORY_LIMIT = 15;

  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(1);

  /** The first read also connects, and makes the target load classes. */
  private static final int FIRST_READ_FACTOR = 5;

  private final TargetReader reader;
  private final Display display;
  private final Duration interval;
  private final Duration timeout;

  private final ExecutorService executor =
      Executors.newSingleThreadExecutor(work -> Daemons.thread("gcphase-watch", work));
  private CollectionHistory history = CollectionHistory.empty(HISTORY_LIMIT);
  private volatile boolean stopped;

  Watcher(TargetReader reader, Display display, Duration interval, Duration timeout) {
    this.reader = reader;
    this.display = display;
    this.interval = interval;
    this.timeout = timeout;
  }

  /**
   * Watches on standard output until this many answers are shown, or the output is closed. However
   * it ends, it restores the terminal.
   *
   * @param interval the time between updates, or null for the display's own
   */
  public static void watch(
      TargetReader reader, String target, boolean json, @Nullable Duration interval, long count)
      throws IOException {
    try (reader;
        Display display = Display.open(target, json)) {
      Watcher watcher =
          new Watcher(
              reader,
              display,
              interval == null ? display.defaultInterval() : interval,
              ANSWER_TIMEOUT);
      Runtime.getRuntime().addShutdownHook(new Thread(watcher::stop));
      watcher.run(count);
    }
  }

  /** The monitor of a pid closes itself at exit, and its values are stale from then on. */
  private void stop() {
    stopped = true;
    display.close();
  }

  void run(long count) throws IOException {
    try {
      for (long shown = 1; ; shown++) {
        Stopwatch asked = Stopwatch.createStarted();
        WatchUpdate update =
            awaitUpdate(asked, timeout.multipliedBy(shown == 1 ? FIRST_READ_FACTOR : 1));
        if (update != null && asked.elapsed().compareTo(timeout) > 0) {
          // A delayed answer may hold values from before the pause that delayed it.
          update = awaitUpdate(asked.reset().start(), timeout);
        }
        if (update == null || stopped || !display.show(update)) {
          return;
        }
        if (shown == count) {
          display.finish();
          return;
        }
        Uninterruptibles.sleepUninterruptibly(interval.minus(asked.elapsed()));
      }
    } finally {
      executor.shutdown();
    }
  }

  /** Returns the next answer, or null if the output was closed during the wait. */
  private @Nullable WatchUpdate awaitUpdate(Stopwatch asked, Duration firstWait)
      throws IOException {
    Future<WatchUpdate> answer = executor.submit(this::read);
    for (Duration wait = firstWait; ; wait = Comparators.max(timeout, interval)) {
      try {
        return Uninterruptibles.getUninterruptibly(answer, wait);
      } catch (TimeoutException e) {
        if (!display.noAnswer(asked.elapsed())) {
          return null;
        }
      } catch (ExecutionException e) {
        if (e.getCause() instanceof IOException failure) {
          throw failure;
        }
        throw new IllegalStateException(e);
      }
    }
  }

  private WatchUpdate read() throws IOException {
    GcPhaseMXBean bean = reader.read();
    try {
      history = display.showsHistory() ? history.update(bean) : history;
    } catch (UncheckedIOException e) {
      // The connection failed between the two calls. The next read reports that.
    }
    return new WatchUpdate(bean, Lists.reverse(history.collections()));
  }
}
