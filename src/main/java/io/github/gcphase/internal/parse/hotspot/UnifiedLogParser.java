package io.github.gcphase.internal.parse.hotspot;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.parse.LineSplitter;
import io.github.gcphase.internal.parse.LogParser;
import io.github.gcphase.internal.parse.OutOfMemoryLines;
import io.github.gcphase.internal.parse.Slice;
import io.github.gcphase.internal.parse.UnparsedPauses;
import java.util.function.Consumer;

/** Parses a unified log incrementally, from chunks of any size. Unknown lines are skipped. */
public final class UnifiedLogParser implements LogParser {
  private final GcEventEmitter out;
  private final LineSplitter splitter = new LineSplitter(this::line);
  private final Consumer<Event> sink;
  private final Line line = new Line();
  private final Slice raw = new Slice();
  private final RuntimeLineParser runtime = new RuntimeLineParser();
  private final InitLineParser init = new InitLineParser();
  private final UnparsedPauses unparsed = new UnparsedPauses();
  private final GcIdGaps gaps = new GcIdGaps();
  private PauseLines pauseLines = new PauseLines();
  private Collector collector = Collector.UNKNOWN;
  private CollectorLogParser collectorParser;

  private long gcLines;
  private long drops;

  private boolean restartSkipped;

  public UnifiedLogParser(Consumer<Event> sink) {
    this.sink = sink;
    out = new GcEventEmitter(sink);
    collectorParser = new CollectorLogParser(out);
  }

  /** Supplies what the JVM logs only at start-up, for a log that was enabled later. */
  public void expect(Collector known, long g1RegionBytes) {
    use(known);
    init.regionBytes = g1RegionBytes;
  }

  @Override
  public void feed(byte[] bytes, int offset, int length) {
    splitter.feed(bytes, offset, offset + length);
  }

  @Override
  public void finish() {
    splitter.finish();
    collectorParser.endLog();
  }

  @Override
  public long time() {
    return line.clock.latest();
  }

  /** Lines that only a unified GC log has. */
  public long gcLines() {
    return gcLines;
  }

  @Override
  public UnparsedPauses unparsedPauses() {
    return unparsed;
  }

  public GcIdGaps gcIdGaps() {
    return gaps;
  }

  /** The number of times that {@code -Xlog:async} reported dropped lines. */
  public long drops() {
    return drops;
  }

  /** The number of outermost pauses parsed. */
  public long pauses() {
    return out.pauses();
  }

  /** How many of {@link #pauses} were inside a marking cycle, as G1's Remark and Cleanup are. */
  public long markPauses() {
    return out.markPauses();
  }

  @Override
  public void skip() {
    collectorParser.endLog();
    out.dropOpenCollections();
    out.emit(new Event.Interrupted());
    gaps.reset(false);
    use(collector);
  }

  @Override
  public void skipRestart() {
    restartSkipped = true;
  }

  @Override
  public void line(byte[] bytes, int from, int to) {
    raw.set(bytes, from, to);
    boolean known = line.parse(bytes, from, to) && (line.id < 0 ? readWithoutId() : readWithId());
    if (!known && PauseLines.resemblesEnd(raw)) {
      unparsed.add(raw);
    }
  }

  /** Returns false if the line may be a damaged pause line. */
  private boolean readWithId() {
    if (restartSkipped || isRestart()) {
      // The new JVM's first collections are missing, unless the caller left them out.
      jvmStarted(!restartSkipped);
      collector = Collector.UNKNOWN;
      collectorParser = new CollectorLogParser(out);
    }
    gcLines++;
    if (collector == Collector.UNKNOWN) {
      use(HotSpotCollectors.ofLine(line));
    }
    init.flush(sink, collector == Collector.G1);
    gaps.add(line);
    if (line.startsWith("User=")) {
      Event cpuTime = pauseLines.cpuTime(line);
      if (cpuTime != null) {
        out.emit(cpuTime);
      }
      return true;
    }
    if (parseNonPhase()) {
      return true;
    }
    if (line.tags == Tags.NON_PHASE) {
      PhaseLineParser.readDiagnostic(line, out, collectorParser);
      return false;
    }
    if (line.indent == 0) {
      line.clock.emitReferences(line.time(), sink);
    }
    boolean pause = line.indent == 0 && line.startsWith("Pause ") && line.tags != Tags.START;
    if (PhaseLineParser.read(line, collectorParser, pauseLines)) {
      return true;
    }
    if (pause) {
      unparsed.add(raw);
    }
    return pause || (line.indent > 0 && !line.startsWith("Pause "));
  }

  /** Returns false if the line is not known. */
  private boolean readWithoutId() {
    Event event = runtime.read(line);
    Collector started = HotSpotCollectors.ofBanner(line);
    if (event != null) {
      out.emit(event);
    } else if (started != Collector.UNKNOWN) {
      jvmStarted(true);
      use(started);
    } else if (line.endsWith("messages dropped due to async logging")) {
      drops++;
      out.emit(new Event.Lost(1));
    } else if (OutOfMemoryLines.matches(line)) {
      out.emit(new Event.OutOfMemory(time()));
    } else if (!init.parse(line)) {
      if (collector == Collector.UNKNOWN && line.tags == Tags.PHASE) {
        use(HotSpotCollectors.ofLine(line));
      }
      return parseNonPhase();
    }
    return true;
  }

  /**
   * Detects a new JVM whose banner is not in the log: the GC id goes back, to 0 or with the uptime.
   */
  private boolean isRestart() {
    long behind = gaps.highest() - line.id;
    if (behind < 0 || line.indent > 0 || line.tags == Tags.NON_PHASE || out.kind(line.id) != null) {
      return false;
    }
    // A concurrent thread can be stopped between taking a line's timestamp and writing the line.
    boolean mayBeLate =
        behind <= 2 && !line.startsWith("Pause Young") && !line.startsWith("Pause Full");
    return (line.id == 0 && behind > 2)
        || (!mayBeLate && line.time() != NO_TIME && line.clock.uptimeFell());
  }

  private void jvmStarted(boolean expectFirstId) {
    restartSkipped = false;

    collectorParser.endLog();
    out.dropOpenCollections();
    line.restartClock();
    pauseLines = new PauseLines();
    gaps.reset(expectFirstId);
    gcLines++;
    out.emit(new Event.JvmStart(line.time()));
    line.clock.emitReferences(line.time(), sink);
  }

  private boolean parseNonPhase() {
    if (line.startsWith("Metaspace: ")) {
      Event.MemoryUse metaspace = RuntimeLineParser.metaspace(line);
      if (metaspace.usedBytes() >= 0) {
        out.emit(metaspace);
      }
    }
    return collectorParser.parseNonPhase(line);
  }

  private void use(Collector found) {
    if (found == Collector.UNKNOWN) {
      return;
    }
    collector = found;
    out.emit(new Event.CollectorName(found));
    collectorParser =
        switch (found) {
          case G1 -> new G1LogParser(out, () -> init.regionBytes);
          case ZGC -> new ZgcLogParser(out);
          case SHENANDOAH -> new ShenandoahLogParser(out);
          default -> new GenerationalLogParser(out);
        };
  }
}
