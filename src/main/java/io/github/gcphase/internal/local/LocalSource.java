package io.github.gcphase.internal.local;

import static io.github.gcphase.internal.model.Units.UNKNOWN;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.engine.Source;
import io.github.gcphase.internal.model.Event;
import io.github.gcphase.internal.options.Options;
import io.github.gcphase.internal.text.Text;
import io.github.gcphase.internal.unified.UnifiedLogParser;
import io.github.gcphase.internal.vmlog.Jcmd;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's pauses, each told once: by the private log while that works, and otherwise by its
 * notification.
 */
public final class LocalSource implements Source {
  /**
   * How long a notified pause may be missing from the log, which {@code -Xlog:async} writes late.
   */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long FIRST_RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long LAST_RETRY_NANOS = TimeUnit.SECONDS.toNanos(30);
  private static final String READ_FAILED = "reading it failed";

  private final Jcmd jcmd;
  private final @Nullable Path dir;
  private final Consumer<Event> sink;
  private final NoticeFeed feed;
  private final NoticeEvents notices;
  private final Ledger ledger = new Ledger();
  private final Queue<Notice> waiting = new ArrayDeque<>();
  private final boolean countsMarkPauses;
  private Detail detail;
  private @Nullable LocalLog local;
  private long loggedPauses;

  /** Why the log is not trusted or not there; empty if all is well. */
  private String trouble = "";

  private long startedAt;
  private long retryAt;
  private long retryNanos = FIRST_RETRY_NANOS;

  public LocalSource(Jcmd jcmd, Options options, Consumer<Event> sink, Runnable wake) {
    this.jcmd = jcmd;
    this.dir = options.dir();
    this.detail = options.detail();
    this.sink = sink;
    notices = new NoticeEvents(sink);
    feed = new NoticeFeed(wake);
    countsMarkPauses = feed.countsMarkPauses();
    sink.accept(new Event.CollectorName(feed.collector()));
    // The log comes first, so that monitoring begins with exact times and not with whole
    // milliseconds.
    if (detail != Detail.OFF) {
      startLog(System.nanoTime());
    }
    feed.start();
    seeHeap();
  }

  @Override
  public void drain(long now) {
    sink.accept(new Event.WallClock(now, System.currentTimeMillis()));
    // Taken before the log is read, so that the log already has these pauses.
    feed.drainTo(waiting, now);
    if (local != null && trouble.isEmpty()) {
      readLog(local, now);
    }
    if (local != null && !trouble.isEmpty()) {
      giveUpLog(local, now);
    }
    if (local == null) {
      while (!waiting.isEmpty()) {
        settle(waiting.remove());
      }
      if (detail != Detail.OFF && now - retryAt >= 0) {
        startLog(now);
      }
    }
  }

  @Override
  public Detail detail() {
    return detail;
  }

  @Override
  public void setDetail(Detail wanted) {
    long now = System.nanoTime();
    drain(now);
    detail = wanted;
    try {
      if (local == null) {
        trouble = "";
        retryAt = now;
      } else if (wanted != Detail.OFF) {
        local.log.setDetail(wanted);
      } else {
        local.log.stop();
        readLog(local, now);
        dropLog(local);
        trouble = "";
      }
    } catch (IOException e) {
      trouble = String.valueOf(e.getMessage());
    }
    drain(now);
  }

  @Override
  public String status() {
    String counted =
        feed.isNotifying() ? "notifications" : "the JVM's counters (it sends no GC notifications)";
    if (local != null && trouble.isEmpty()) {
      return "OK: " + counted + " and the GC log";
    }
    String limits =
        feed.collector().equals("ZGC")
            ? "; ZGC's pauses are counted but not timed"
            : feed.collector().equals("G1") && !countsMarkPauses
                ? "; G1's Remark and Cleanup are not seen"
                : "";
    return (detail == Detail.OFF
            ? "OK: " + counted + " only, as detail is OFF"
            : "DEGRADED: " + counted + " only; no GC log: " + Text.printable(trouble))
        + limits;
  }

  @Override
  public void close() {
    feed.close();
    try {
      if (local != null) {
        dropLog(local);
      }
    } catch (IOException e) {
      // The next start removes the folder.
    }
  }

  private void startLog(long now) {
    try {
      retryAt = now + retryNanos;
      trouble = "starting it failed";
      LocalLog started = LocalLog.start(jcmd, dir, detail, feed::pauses, sink);
      local = started;
      ledger.open(started.pausesBefore);
      loggedPauses = 0;
      startedAt = now;
      interrupt();
      sink.accept(new Event.SafepointEnd(now, 0));
      trouble = "";
    } catch (IOException e) {
      trouble = String.valueOf(e.getMessage());
      backOff(now);
    }
  }

  private void readLog(LocalLog reading, long now) {
    while (!waiting.isEmpty() && !ledger.isSinceOpen(waiting.element().ordinal())) {
      Notice early = waiting.remove();
      if (early.bean().countsPauses()) {
        settle(early);
      }
    }
    // Stays if an Error breaks off the reading, which leaves a gap.
    trouble = READ_FAILED;
    try {
      seeHeap();
      reading.log.drain();
      trouble = "";
    } catch (IOException e) {
      trouble = String.valueOf(e.getMessage());
    } finally {
      UnifiedLogParser parser = reading.log.parser();
      long logged = parser.pauses() - (countsMarkPauses ? 0 : parser.markPauses());
      if (logged != loggedPauses) {
        ledger.logged(logged - loggedPauses, feed.pauses());
      }
      loggedPauses = logged;
    }
    while (!waiting.isEmpty() && untold(waiting.element()) == 0) {
      ledger.settled(waiting.remove().ordinal());
    }
    if (trouble.isEmpty() && !waiting.isEmpty() && now - waiting.element().time() > GRACE_NANOS) {
      trouble = "it went quiet (switched off from outside, or no space)";
    }
  }

  private void giveUpLog(LocalLog failed, long now) {
    try {
      dropLog(failed);
    } catch (IOException e) {
      return;
    }
    long counted = feed.pauses();
    sink.accept(new Event.Lost(Math.max(1, ledger.untold(counted, counted - failed.pausesBefore))));
    if (now - startedAt > LAST_RETRY_NANOS) {
      retryNanos = FIRST_RETRY_NANOS;
    }
    backOff(now);
  }

  private void dropLog(LocalLog dropped) throws IOException {
    dropped.discard();
    local = null;
    interrupt();
  }

  private void backOff(long now) {
    retryAt = now + retryNanos;
    retryNanos = Math.min(LAST_RETRY_NANOS, 2 * retryNanos);
  }

  private void interrupt() {
    notices.forget();
    sink.accept(new Event.Interrupted());
  }

  private long untold(Notice notice) {
    return notice.bean().countsPauses() ? ledger.untold(notice.ordinal(), notice.count()) : 0;
  }

  private void settle(Notice notice) {
    long untold = notice.bean().countsPauses() ? untold(notice) : notice.count();
    ledger.settled(notice.ordinal());
    if (untold == 0) {
      return;
    }
    if (local != null && notice.bean().role() == CollectorBean.Role.PAUSES) {
      // The rest of its cycle is in the log.
      sink.accept(
          new Event.Pauses(
              null, untold, notice.time(), notice.bean().timesPauses() ? notice.nanos() : UNKNOWN));
    } else {
      notices.tell(notice, untold);
    }
    if (notice.action().isEmpty() && feed.isNotifying()) {
      sink.accept(new Event.Lost(untold));
    }
  }

  private void seeHeap() {
    sink.accept(
        new Event.HeapInUse(
            Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()));
  }
}
