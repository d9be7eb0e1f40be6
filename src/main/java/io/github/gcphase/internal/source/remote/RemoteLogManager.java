package io.github.gcphase.internal.source.remote;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.source.dedup.LogWatchdog;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import io.github.gcphase.internal.source.vmlog.PrivateLog;
import io.github.gcphase.internal.source.vmlog.VmFlags;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts, checks, replaces and removes the log output in the target. A diagnostic command blocks
 * until the target's pause ends, so all of them run on a thread of their own, and never on a
 * reader's.
 */
final class RemoteLogManager {
  static final String WAITING = "waiting for the JVM to answer the attach";

  private static final long CHECK_NANOS = SECONDS.toNanos(10);
  private static final long CLOSE_WAIT_SECONDS = 3;
  private static final long SEND_POLL_MILLIS = 30;
  private static final int SEND_POLLS = 100;

  private final TargetProcess target;
  private final TargetFacts facts;
  private final Jcmd jcmd;
  private final List<Path> parents;
  private final Consumer<Event> sink;
  private final Semaphore wakeUps = new Semaphore(0);
  private final Thread thread = Daemons.thread("gcphase-attach", this::run);
  private final LogWatchdog watchdog = new LogWatchdog(System.nanoTime());
  private Detail applied = Detail.OFF;

  /** The log that the JVM may be writing, until it is known to be removed. */
  private volatile @Nullable RemoteLog created;

  /** The same log, from its successful start until it fails. */
  private volatile @Nullable RemoteLog readable;

  private volatile Detail wanted;
  private volatile String whyNoLog = WAITING;
  private volatile boolean closed;

  RemoteLogManager(
      TargetProcess target, TargetFacts facts, Jcmd jcmd, Options options, Consumer<Event> sink) {
    this.target = target;
    this.facts = facts;
    this.jcmd = jcmd;
    this.sink = sink;
    parents = TargetFolder.parents(target, options.dir());
    wanted = options.detail();
  }

  /** Does nothing the second time. */
  void start() {
    if (thread.getState() == Thread.State.NEW && !closed) {
      thread.start();
    }
  }

  /** Records why this JVM can have no log. {@link #start} then does nothing. */
  void disable(String why) {
    whyNoLog = why;
    closed = true;
  }

  @Nullable RemoteLog log() {
    return readable;
  }

  /** Why there is no log. */
  String whyNoLog() {
    return whyNoLog;
  }

  void setDetail(Detail detail) {
    wanted = detail;
    wakeUps.release();
  }

  /** Called when the reader has stopped using the log. It is replaced unless detail is OFF. */
  void replaceLog(String why) {
    whyNoLog = why;
    readable = null;
    wakeUps.release();
  }

  /** Removes the output from the JVM. During a long pause it only queues the command. */
  synchronized void close() {
    closed = true;
    wakeUps.release();
    Uninterruptibles.joinUninterruptibly(thread, CLOSE_WAIT_SECONDS, SECONDS);
    RemoteLog left = created;
    if (left != null && thread.isAlive()) {
      Thread sender = Daemons.thread("gcphase-stop", () -> attempt(left::queueStop));
      sender.start();
      // Polls are counted and not timed, so that a stall of this process does not use them up.
      for (int i = 0; i < SEND_POLLS && sender.isAlive() && !AttachJcmd.awaitsReply(sender); i++) {
        Uninterruptibles.joinUninterruptibly(sender, SEND_POLL_MILLIS, MILLISECONDS);
      }
    }
  }

  private void run() {
    while (!closed) {
      attempt(this::step);
      long waitNanos =
          readable == null && wanted != Detail.OFF
              ? watchdog.nanosUntilRetry(System.nanoTime())
              : CHECK_NANOS;
      boolean unused = Uninterruptibles.tryAcquireUninterruptibly(wakeUps, waitNanos, NANOSECONDS);
    }
    attempt(this::discard);
  }

  private void step() throws IOException {
    RemoteLog log = readable;
    Detail detail = wanted;
    if (log != null) {
      log.check();
      if (detail != applied && detail != Detail.OFF) {
        log.setDetail(detail);
        applied = detail;
      }
      facts.sampleAttached(jcmd);
    } else if (detail == Detail.OFF) {
      watchdog.reset(System.nanoTime());
      discard();
    } else if (applied != Detail.OFF) {
      watchdog.failed(System.nanoTime());
      discard();
    } else if (watchdog.nanosUntilRetry(System.nanoTime()) == 0) {
      watchdog.attempting(System.nanoTime());
      discard();
      startLog();
    }
  }

  private void startLog() throws IOException {
    VmFlags flags = VmFlags.of(jcmd);
    facts.emitAttached(jcmd, flags);
    AbandonedLogs.remove(target, jcmd, parents);
    Detail detail = wanted;
    if (closed || detail == Detail.OFF) {
      return;
    }
    RemoteLog log =
        new RemoteLog(jcmd, flags, TargetFolder.create(target, parents, PrivateLog.FILE), sink);
    created = log;
    log.start(detail);
    applied = detail;
    readable = log;
    facts.sampleAttached(jcmd);
  }

  private void discard() throws IOException {
    applied = Detail.OFF;
    RemoteLog log = created;
    if (log == null) {
      return;
    }
    try {
      log.stop();
    } catch (IOException e) {
      if (!target.hasEnded()) {
        // The folder must stay while the JVM may write to it.
        throw e;
      }
    }
    log.removeFolder();
    created = null;
  }

  private interface Step {
    void run() throws IOException;
  }

  private void attempt(Step step) {
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      whyNoLog = String.valueOf(e.getMessage());
    }
  }
}
