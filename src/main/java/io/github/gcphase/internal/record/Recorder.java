package io.github.gcphase.internal.record;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.engine.Endings;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.engine.HeapGuard.State;
import io.github.gcphase.internal.core.engine.Reading;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.internal.source.vmlog.LogFolder;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the record of one life up to date, on its own thread. A killed JVM writes nothing more, so
 * the file always holds the ending that would be true if it died now.
 */
public final class Recorder {
  /** With the waits for room in the heap, and the write itself, a kill loses at most 5 s. */
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** A filling heap is given this long to settle, or to run out, before a write. */
  private static final long FILLING_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** A leak can use up the heap within a second, and the file must say so before the JVM ends. */
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private static final long FILLING_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
  private static final long FINISH_WAIT_SECONDS = 5;

  private static @Nullable Recorder ofThisJvm;

  private final Path dir;
  private final RecordFile file;
  private final Thread thread = Daemons.thread("gcphase-record", this::run);
  private final FullHeapEvidence fullHeap = new FullHeapEvidence(System::nanoTime);

  /** A string literal is allocated at its first use, which could be in a full heap. */
  private final String writing = "writing the record";

  /** Null under serve, whose own heap says nothing of the target's. */
  private final @Nullable HeapGuard heap;

  /** If serve is killed, nothing is known of the JVM's end. */
  private final Ending.Kind ifKilled;

  private volatile Life life;
  private volatile Endings endings = Endings.UNKNOWN;
  private volatile List<Path> surplus = List.of();
  private volatile @Nullable Engine engine;
  private volatile boolean urgent;
  private volatile @Nullable Ending ending;

  // Used only by the record's thread.
  private long dueAt = System.nanoTime();
  private Ending.Kind marked;
  private boolean writeDue;
  private List<Object> written = List.of();

  private Recorder(Path dir, Life life, @Nullable HeapGuard heap) {
    this.dir = dir;
    this.life = life;
    this.heap = heap;
    ifKilled = heap == null ? Ending.Kind.UNKNOWN : Ending.Kind.NO_WARNING;
    marked = ifKilled;
    file = new RecordFile(dir, life.pid());
    try {
      file.writeFirst(life.recordWithoutFigures(Ending.of(ifKilled, life.startEpochMillis())));
    } catch (IOException e) {
      // The next write tries again, and its failure shows in Status.
    }
    thread.start();
  }

  /** Creates the folder, or throws with one line for the user. */
  public static void requireWritable(Path dir) throws IOException {
    try {
      RecordFile.createFolder(dir);
      dir.getFileSystem().provider().checkAccess(dir, AccessMode.WRITE);
    } catch (IOException e) {
      throw new IOException("cannot write a record in " + dir + ": " + LogFolder.reason(e), e);
    }
  }

  /** Begins the record of another JVM, and reads its service's earlier lives. */
  public static Recorder ofAnotherJvm(Path dir, ServiceId service, long pid) {
    Recorder recorder = new Recorder(dir, Life.begin(service, pid, null), null);
    recorder.readEarlierLives();
    return recorder;
  }

  /** Returns how the lives of a service ended, for a time when it has no JVM. */
  public static Endings endingsIn(Path dir, ServiceId service) {
    try {
      // Only the records of this user count, and a new file is the portable way to learn the user.
      Path own = Files.createTempFile(dir, "gcphase-", RecordFolder.TEMPORARY);
      try {
        return new EarlierLives(RecordFolder.endedLives(own), service.hash()).endings(-1);
      } finally {
        Files.delete(own);
      }
    } catch (IOException e) {
      DebugLog.print("reading earlier records", e);
      return Endings.UNKNOWN;
    }
  }

  /** Returns this JVM's recorder. A new one has written a first, small record when this returns. */
  public static synchronized Recorder ofThisJvm(Path dir, @Nullable Path logDir) {
    if (ofThisJvm == null || !ofThisJvm.dir.equals(dir)) {
      Life life = Life.begin(ServiceId.ofThisJvm(), ProcessHandle.current().pid(), logDir);
      ofThisJvm = new Recorder(dir, life, HeapGuard.ofThisJvm());
    }
    return ofThisJvm;
  }

  /**
   * Finds how the service's earlier lives ended, and which records the next write is to prune. Call
   * it before a new GC log starts, which removes those that they left.
   */
  public void readEarlierLives() {
    try {
      long now = System.currentTimeMillis();
      EarlierLives earlier = new EarlierLives(RecordFolder.endedLives(file.path()), life.service());
      endings = earlier.endings(life.pid());
      life = life.after(endings, !earlier.lastFailed(), now);
      surplus = earlier.surplus();
      writeSoon();
    } catch (IOException e) {
      DebugLog.print("reading earlier records", e);
    }
  }

  /** Unknown until the earlier lives have been read. */
  public Endings endings() {
    return endings;
  }

  /** From now on the record holds this engine's figures. A failure to write shows in its Status. */
  public void follow(Engine followed) {
    fullHeap.listenTo(followed);
    followed.analysis().findings().addListener(finding -> writeSoon());
    engine = followed;
    writeSoon();
  }

  /**
   * Writes the last version and stops, waiting at most 5 s. EXIT and NO_WARNING become FULL_HEAP if
   * the heap was full. Only the first call counts.
   */
  public synchronized void finish(Ending last) {
    if (ending == null) {
      ending = last;
      LockSupport.unpark(thread);
      Uninterruptibles.joinUninterruptibly(thread, FINISH_WAIT_SECONDS, TimeUnit.SECONDS);
      synchronized (Recorder.class) {
        ofThisJvm = equals(ofThisJvm) ? null : ofThisJvm;
      }
    }
  }

  private void writeSoon() {
    urgent = true;
    LockSupport.unpark(thread);
  }

  private void run() {
    Ending last;
    while ((last = ending) == null) {
      State state = State.ROOM;
      try {
        state = heapState();
        update(state);
      } catch (IOException | RuntimeException | Error e) {
        failed(e);
      }
      if (ending == null) {
        long poll = state == State.FILLING ? FILLING_POLL_NANOS : POLL_NANOS;
        Daemons.park(heap == null ? dueAt - System.nanoTime() : poll);
      }
    }
    try {
      try {
        writeLast(last);
      } finally {
        file.close();
      }
    } catch (IOException | RuntimeException | Error e) {
      failed(e);
    }
  }

  private State heapState() {
    State state = heap == null ? State.ROOM : heap.state();
    fullHeap.heapIs(state);
    return state;
  }

  private void update(State state) throws IOException {
    // Before anything allocates, since the JVM may end during that.
    if (fullHeap.refine(ifKilled) != marked) {
      mark();
      file.sync();
    }
    long late = System.nanoTime() - dueAt;
    if (state.isAtLeast(State.FILLING) && !writeDue && late < FILLING_WAIT_NANOS) {
      return;
    }
    if (late >= 0) {
      dueAt = System.nanoTime() + INTERVAL_NANOS;
      writeDue = true;
      mark();
    }
    Engine followed = engine;
    // Epsilon never collects, so it is written once and at exit.
    boolean mayAllocate =
        state != State.FULL
            && (followed == null || !followed.isReadOnDemand() || written.isEmpty());
    // A write that found no room is made as soon as there is some.
    if ((writeDue || urgent) && mayAllocate) {
      boolean forced = urgent || file.isMissing();
      writeDue = false;
      urgent = false;
      write(Ending.of(ifKilled, System.currentTimeMillis()), forced);
      // The heap may have filled during the write. This also links the code that marks the file.
      mark();
    }
  }

  private void mark() throws IOException {
    marked = fullHeap.refine(ifKilled);
    file.mark(marked, ifKilled.exit, System.currentTimeMillis());
  }

  /** Unless it is forced, it writes only if the figures have changed. */
  private void write(Ending as, boolean forced) throws IOException {
    Engine followed = engine;
    if (followed != null) {
      Reading reading = followed.read();
      GcPhaseMXBean bean = GcPhaseMXBeanImpl.of(reading);
      List<Object> changes =
          List.of(
              bean.getCollectionCount() + bean.getPauseCount() + bean.getLostEventCount(),
              bean.getOtherSafepointCount(),
              bean.getStatus(),
              bean.getFindings().values().stream().map(Finding::suspects).toList(),
              followed.samples());
      if (forced || !changes.equals(written)) {
        Life now = life.withTopFinding(reading.findings().topHeadline());
        Ending refined = fullHeap.refine(as);
        file.write(out -> RecordJson.write(refined, now, bean, followed.samples(), out), forced);
        written = changes;
      }
    } else if (forced) {
      String text = life.recordWithoutFigures(fullHeap.refine(as));
      file.write(out -> out.write(text), true);
    }
    // Only now, since this file has taken over their count.
    if (forced) {
      List<Path> pruned = surplus;
      for (Path old : pruned) {
        Files.deleteIfExists(old);
      }
      surplus = pruned.isEmpty() ? surplus : List.of();
    }
  }

  private void writeLast(Ending last) throws IOException {
    boolean wasFull = heapState() == State.FULL;
    // An uncaught OutOfMemoryError frees the heap, and there is no GC log yet to show it.
    if (engine == null
        && heap != null
        && heap.clearedSoftReferencesWithin(FullHeapEvidence.HOLD_NANOS)) {
      fullHeap.heapIs(State.FULL);
    }
    // First in place, in case there is no heap or disk space for the rest.
    file.mark(fullHeap.refine(last.kind()), last.exit(), last.epochMillis());
    file.sync();
    // Lives that all end before monitoring begins must be pruned too.
    if (engine == null && endings.equals(Endings.UNKNOWN)) {
      readEarlierLives();
    }
    write(last, true);
    // In a full heap that write used an old snapshot. If there is room now, write a fresh one.
    if (wasFull && heapState() != State.FULL) {
      write(last, true);
    }
  }

  private void failed(Throwable failure) {
    written = List.of();
    Engine followed = engine;
    if (followed == null) {
      DebugLog.print(writing, failure);
    } else {
      followed.recordFailure(writing, failure);
    }
  }
}
