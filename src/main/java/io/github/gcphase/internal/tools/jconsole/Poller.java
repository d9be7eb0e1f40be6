package io.github.gcphase.internal.tools.jconsole;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Throwables;
import com.google.common.base.Ticker;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.Timeline;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.tools.client.CollectionHistory;
import io.github.gcphase.internal.tools.client.Connection;
import io.github.gcphase.internal.tools.client.NoBeanException;
import io.github.gcphase.internal.tools.client.UnreachableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import javax.management.MBeanServerConnection;
import org.jspecify.annotations.Nullable;

/** Reads one connection on a thread of its own, because any call may block for a whole pause. */
final class Poller {
  private static final long VISIBLE_MILLIS = 200;

  /**
   * While the tab is hidden, it only has to keep up with the 100 collections that a monitor holds.
   */
  private static final long HIDDEN_MILLIS = 2000;

  private static final long FINDINGS_NANOS = 1_000_000_000L;

  /** The timeline is large. In between, the charts extend it with the collections fetched since. */
  private static final long TIMELINE_NANOS = 60 * FINDINGS_NANOS;

  private record Call(long startNanos, boolean readsAll) {}

  /** Only what the tab shows, since every answer is garbage in the target's heap. */
  private static final List<String> SHOWN =
      List.of(
          ("State Paused CurrentPhase CurrentCause ElapsedMillis PercentComplete RemainingMillis"
                  + " CollectionCount FullCollectionCount LongestPauseMillis RecentPausePercent Collector Status"
                  + " TotalHumongousReclaimed TotalHumongousReclaimedBytes LostEventCount")
              .split(" "));

  private final Connection connection;
  private final Ticker ticker;
  private final Thread thread = new Thread(this::run, "gcphase-jconsole");
  private volatile TabState state;
  private volatile @Nullable Call call;
  private volatile boolean visible;
  private volatile boolean stopped;
  private long findingsTime;
  private long timelineTime;
  private long timelineCount;

  Poller(MBeanServerConnection connection, CollectionHistory history, Ticker ticker) {
    this.connection = Connection.over(connection);
    this.ticker = ticker;
    this.state = new TabState(null, history, List.of(), null, "");
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  /** Does not wait: the thread may be in a call that never returns. */
  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
  }

  void setVisible(boolean visible) {
    this.visible = visible;
    LockSupport.unpark(thread);
  }

  /** Returns the latest state without blocking, or says that the next one is overdue. */
  TabState state() {
    Call open = call;
    long seconds = open == null ? 0 : NANOSECONDS.toSeconds(ticker.read() - open.startNanos());
    if (open == null || seconds < 1) {
      return state;
    }
    return state.unanswered(
        open.readsAll()
            ? "Reading the past collections, for " + seconds + " s now."
            : TabText.noAnswer(seconds));
  }

  void poll() {
    try {
      call = new Call(ticker.read(), false);
      CollectionHistory history = state.history();
      List<String> names = new ArrayList<>(SHOWN);
      if (history.needsLastCollection()) {
        names.addAll(CollectionHistory.LAST_COLLECTION);
      }
      long now = ticker.read();
      boolean connecting = history.fetchedUpTo() < 0;
      boolean readsFindings = connecting || now - findingsTime >= FINDINGS_NANOS;
      if (readsFindings) {
        names.add("Findings");
        findingsTime = now;
      }
      GcPhaseMXBean bean = connection.read(names);
      long count = bean.getCollectionCount();
      boolean fetchesAll = history.fetchesAll(count);
      call = new Call(ticker.read(), fetchesAll);
      history = history.update(bean);
      Timeline timeline = fetchesAll ? null : state.timeline();
      if (fetchesAll
          || (visible && count != timelineCount && now - timelineTime >= TIMELINE_NANOS)) {
        timeline = history.readOnly() ? null : bean.timeline();
        timelineTime = now;
        timelineCount = count;
      }
      List<Finding> findings =
          readsFindings ? FindingText.ranked(bean.getFindings().values()) : state.findings();
      state =
          new TabState(
              bean, history, findings, timeline, history.readOnly() ? TabText.READ_ONLY : "");
    } catch (IOException | RuntimeException e) {
      state =
          new TabState(
              null, state.history().disconnected(), state.findings(), state.timeline(), explain(e));
    } finally {
      call = null;
    }
  }

  private void run() {
    while (!stopped) {
      poll();
      // The poll after a failure fetches everything again, so it must not repeat quickly.
      boolean quick = visible && state.bean() != null;
      LockSupport.parkNanos(MILLISECONDS.toNanos(quick ? VISIBLE_MILLIS : HIDDEN_MILLIS));
    }
  }

  private static String explain(Exception failure) {
    Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
    if (cause instanceof NoBeanException) {
      return TabText.NO_BEAN;
    }
    if (cause instanceof UnreachableException) {
      return TabText.LOST;
    }
    return "The bean cannot be read: " + Throwables.getRootCause(failure);
  }
}
