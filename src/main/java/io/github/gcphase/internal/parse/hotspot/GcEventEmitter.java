package io.github.gcphase.internal.parse.hotspot;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.WorkerTimes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Emits the events of the collector parsers. Without start lines, HotSpot logs a sub-phase before
 * its parent, so phases are buffered until their nesting is known.
 */
final class GcEventEmitter {
  /** These limits only bound memory on a damaged log; a real log stays far below them. */
  private static final int MAX_OPEN = 16;

  private static final int MAX_STARTED = 32;
  private static final int MAX_PENDING = 256;

  /** Decides whether a phase is nested in one that was logged after it. */
  interface Nesting {
    boolean isParentOf(String parent, Event.PhaseReport child);
  }

  private static final class OpenCollection {
    final long id;
    final List<Event.PhaseStart> started = new ArrayList<>();
    final List<Event.PhaseReport> pending = new ArrayList<>();
    @Nullable Kind kind;

    OpenCollection(long id) {
      this.id = id;
    }
  }

  private final Consumer<Event> sink;
  private final List<OpenCollection> open = new ArrayList<>();
  private final int[] indents = new int[MAX_STARTED];
  private int depth;
  private long pauses;
  private long markPauses;

  GcEventEmitter(Consumer<Event> sink) {
    this.sink = sink;
  }

  void emit(Event event) {
    sink.accept(event);
  }

  void add(Stat stat, long amount) {
    emit(new Event.Add(stat, amount));
  }

  /** Changes these totals from unknown to 0, because this log reports them. */
  void markReported(Stat... stats) {
    for (Stat stat : stats) {
      add(stat, 0);
    }
  }

  /** Returns the kind of an open collection, or null if it has not begun. */
  @Nullable Kind kind(long id) {
    OpenCollection collection = find(id);
    return collection == null ? null : collection.kind;
  }

  void begin(long id, Kind kind, String name, String cause, long time, boolean whole) {
    OpenCollection collection = get(id);
    if (whole && collection.kind != null) {
      collection.started.clear();
    }
    collection.kind = kind;
    emit(new Event.Begin(id, kind, name, cause, time, whole));
  }

  void start(Line line, String name, boolean pause) {
    OpenCollection collection = get(line.id);
    flush(collection);
    if (collection.started.size() < MAX_STARTED) {
      Event.PhaseStart start = new Event.PhaseStart(line.id, name, pause, line.time());
      collection.started.add(start);
      emit(start);
    }
  }

  /** Ends a phase, whether or not its start was printed. */
  void end(Line line, String name, boolean pause, long nanos, Nesting nesting) {
    OpenCollection collection = get(line.id);
    List<Event.PhaseStart> started = collection.started;
    int index = started.size() - 1;
    while (index >= 0 && !started.get(index).name().equals(name)) {
      index--;
    }
    if (index >= 0) {
      flush(collection);
      started.subList(index, started.size()).clear();
      emitEnded(collection, new Event.PhaseEnd(line.id, name, line.time(), nanos), pause);
    } else {
      insertParent(
          collection.pending,
          new Event.PhaseReport(line.id, name, pause, 0, line.time(), nanos, WorkerTimes.NONE),
          nesting);
      depth = 0;
      if (pause || collection.pending.size() >= MAX_PENDING) {
        flush(collection);
      }
    }
  }

  /**
   * Nothing may allocate between the event and its count. If the heap ran out there, the JVM's
   * counters would add the pause a second time.
   */
  private void emitEnded(OpenCollection collection, Event phase, boolean pause) {
    boolean outermost =
        pause
            && collection.kind != null
            && !collection.kind.isPause()
            && collection.started.stream().noneMatch(Event.PhaseStart::pause);
    emit(phase);
    if (outermost) {
      pauses++;
      markPauses += collection.kind == Kind.CONCURRENT_MARK ? 1 : 0;
    }
  }

  /** Buffers a phase whose depth is given by its indentation. */
  void report(long id, String name, int indent, long nanos, WorkerTimes workers) {
    OpenCollection collection = get(id);
    while (depth > 0 && indents[depth - 1] >= indent) {
      depth--;
    }
    collection.pending.add(new Event.PhaseReport(id, name, false, depth, NO_TIME, nanos, workers));
    if (depth < indents.length) {
      indents[depth++] = indent;
    }
    if (collection.pending.size() >= MAX_PENDING) {
      flush(collection);
    }
  }

  void finish(Event.End end) {
    OpenCollection collection = get(end.id());
    flush(collection);
    open.remove(collection);
    emit(end);
    pauses += collection.kind != null && collection.kind.isPause() ? 1 : 0;
  }

  /** Called at a JVM restart, when the model drops its open collections too. */
  void dropOpenCollections() {
    open.clear();
  }

  long pauses() {
    return pauses;
  }

  long markPauses() {
    return markPauses;
  }

  /** Inserts a phase before the buffered phases that are its children. */
  private static void insertParent(
      List<Event.PhaseReport> pending, Event.PhaseReport parent, Nesting nesting) {
    int first = pending.size();
    for (int i = pending.size() - 1; i >= 0; i--) {
      if (pending.get(i).depth() == 0) {
        if (!nesting.isParentOf(parent.name(), pending.get(i))) {
          break;
        }
        first = i;
      }
    }
    for (int i = first; i < pending.size(); i++) {
      Event.PhaseReport child = pending.get(i);
      pending.set(
          i,
          new Event.PhaseReport(
              child.id(),
              child.name(),
              child.pause(),
              child.depth() + 1,
              child.time(),
              child.nanos(),
              child.workers()));
    }
    pending.add(first, parent);
  }

  private void flush(OpenCollection collection) {
    for (int i = 0; i < collection.pending.size(); i++) {
      Event.PhaseReport phase = collection.pending.get(i);
      emitEnded(collection, phase, phase.pause());
    }
    collection.pending.clear();
    depth = 0;
  }

  private @Nullable OpenCollection find(long id) {
    for (int i = open.size() - 1; i >= 0; i--) {
      if (open.get(i).id == id) {
        return open.get(i);
      }
    }
    return null;
  }

  private OpenCollection get(long id) {
    OpenCollection collection = find(id);
    if (collection == null) {
      if (open.size() >= MAX_OPEN) {
        open.remove(
            open.stream()
                .filter(other -> other.kind == null || other.kind.isPause())
                .findFirst()
                .orElse(open.get(0)));
      }
      collection = new OpenCollection(id);
      open.add(collection);
      depth = 0;
    }
    return collection;
  }
}
