package io.github.gcphase.internal.record;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.engine.HeapGuard.State;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.ModelListener;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Decides, without allocating, whether a JVM that ended now would have ended in a full heap. */
public final class FullHeapEvidence {
  static final String OUT_OF_MEMORY = "OUT_OF_MEMORY";

  /** An uncaught OutOfMemoryError often frees the heap before the JVM exits. */
  static final long HOLD_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** One is normal for a cache of soft references, which the next collection clears. */
  private static final int FULL_IN_A_ROW = 3;

  private final LongSupplier nanoTime;

  /** Used only under the model's lock. */
  private int fullAfterOldCollections;

  private volatile boolean outOfMemory;
  private volatile boolean fullAfterCollection;
  private volatile boolean staysFull;
  private volatile boolean nearlyFull;
  private volatile long nearlyFullUntil;
  private volatile long fullUntil;

  FullHeapEvidence(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    fullUntil = nanoTime.getAsLong();
    nearlyFullUntil = fullUntil;
  }

  /** Listens for as long as the engine lives. */
  public static FullHeapEvidence listeningTo(Engine engine) {
    FullHeapEvidence evidence = new FullHeapEvidence(System::nanoTime);
    evidence.listenTo(engine);
    return evidence;
  }

  void listenTo(Engine engine) {
    Model model = engine.model();
    model.addListener(
        new ModelListener() {
          @Override
          public void collectionEnded(CompletedCollection collection) {
            heapCollected(collection.kind(), collection.heapAfter(), model.jvm().maxHeapBytes());
          }
        });
    engine.analysis().findings().addListener(this::findingChanged);
  }

  void heapCollected(Kind kind, long after, long max) {
    // The finding stands for a minute after a failure, and tells of no later one.
    holdIf(outOfMemory && kind == Kind.FULL);
    if (max > 0 && after >= 0) {
      fullAfterCollection = HeapGuard.isFullAfterCollection(after, max);
      nearlyFullUntil = fullAfterCollection ? nanoTime.getAsLong() + HOLD_NANOS : nearlyFullUntil;
      int more = kind.collectsOld() && kind != Kind.MIXED ? 1 : 0;
      fullAfterOldCollections = fullAfterCollection ? fullAfterOldCollections + more : 0;
      staysFull = fullAfterOldCollections >= FULL_IN_A_ROW;
      holdIf(staysFull);
    }
  }

  /** With -XX:+ExitOnOutOfMemoryError the last collections are never read, so the guard counts. */
  void heapIs(State state) {
    nearlyFull = state == State.NEARLY_FULL;
    holdIf(state == State.FULL);
  }

  void findingChanged(Finding finding) {
    if (finding.code().equals(OUT_OF_MEMORY)) {
      outOfMemory = finding.untilMillis() < 0;
      holdIf(outOfMemory);
    }
  }

  private void holdIf(boolean full) {
    if (full) {
      fullUntil = nanoTime.getAsLong() + HOLD_NANOS;
    }
  }

  public Ending refine(Ending ending) {
    return refine(ending.kind()) == Ending.Kind.FULL_HEAP ? ending.withFullHeap() : ending;
  }

  /** Returns FULL_HEAP in place of EXIT or NO_WARNING if the heap is full. */
  Ending.Kind refine(Ending.Kind kind) {
    long now = nanoTime.getAsLong();
    boolean full = staysFull || now - fullUntil < 0;
    boolean nearly = nearlyFull || fullAfterCollection || now - nearlyFullUntil < 0;
    // At an orderly exit the last collections are known, so no estimate is needed.
    return (kind == Ending.Kind.EXIT && full)
            || (kind == Ending.Kind.NO_WARNING && (full || nearly))
        ? Ending.Kind.FULL_HEAP
        : kind;
  }
}
