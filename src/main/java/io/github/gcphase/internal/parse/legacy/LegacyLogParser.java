package io.github.gcphase.internal.parse.legacy;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.parse.LineSplitter;
import io.github.gcphase.internal.parse.LogClock;
import io.github.gcphase.internal.parse.LogParser;
import io.github.gcphase.internal.parse.OutOfMemoryLines;
import io.github.gcphase.internal.parse.Slice;
import io.github.gcphase.internal.parse.TextCache;
import io.github.gcphase.internal.parse.Timestamps;
import io.github.gcphase.internal.parse.UnparsedPauses;
import io.github.gcphase.internal.parse.hotspot.HotSpotCollectors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parses a GC log of JDK 7 or 8 incrementally, in constant memory. Unknown text is skipped. */
public final class LegacyLogParser implements LogParser {
  private static final String STOPPED = "Total time for which application threads were stopped: ";
  private static final int MAX_NAME = 48;

  /**
   * A header followed by a later first line is taken for an excerpt, whose start is not uptime 0.
   */
  private static final long FIRST_LINE_NANOS = 600_000_000_000L;

  private static final boolean[] STARTS_TOKEN = new boolean[256];

  static {
    "[]>(-T".chars().forEach(c -> STARTS_TOKEN[c] = true);
  }

  private final Consumer<Event> sink;
  private final LineSplitter splitter = new LineSplitter(this::line);
  private final Slice line = new Slice();
  private final TextCache<Bracket> brackets = new TextCache<>(512, Bracket::parse);
  private final UnparsedPauses unparsed = new UnparsedPauses();
  private final PauseParser pauses = new PauseParser(unparsed);
  private final G1DetailParser details = new G1DetailParser();
  private final HeaderParser header = new HeaderParser();
  private final LogClock clock = new LogClock();
  private final HeapPrintoutParser printout;
  private final LegacyEventEmitter out;

  /** A pause that has ended and is not emitted yet, because its details and times follow it. */
  private @Nullable LoggedPause ended;

  private boolean recognised;
  private boolean hasUptimes;
  private long lastPauseUptime = UNKNOWN;

  public LegacyLogParser(Consumer<Event> sink) {
    this.sink = sink;
    printout = new HeapPrintoutParser(sink);
    out = new LegacyEventEmitter(sink, printout);
  }

  @Override
  public void feed(byte[] bytes, int offset, int length) {
    splitter.feed(bytes, offset, offset + length);
  }

  @Override
  public void line(byte[] bytes, int from, int to) {
    line.set(bytes, from, to);
    int start = line.skipSpaces(from);
    if (OutOfMemoryLines.matches(line) && recognised) {
      emitEnded();
      sink.accept(new Event.OutOfMemory(time()));
    }
    if ((start == from && header.parse(line)) || (recognised && printout.parse(line, start))) {
      return;
    }
    // Log viewers may strip the indentation.
    if (ended != null
        && !pauses.isInPause()
        && (start > from + 1 || ended.awaitsDetails() || line.has(start, "[Eden:"))) {
      details.parse(line, start, ended);
      // Most of a G1 log is such lines. Another thread's output in one would end differently.
      if (line.at(to - 1) == ']' && (line.isDigit(to - 2) || line.at(to - 3) == 'm')) {
        return;
      }
    }
    scan(start);
    pauses.lineEnded();
  }

  @Override
  public void skip() {
    emitEnded();
    pauses.drop();
    header.savedFile = UNKNOWN;
    out.reset();
    sink.accept(new Event.Interrupted());
  }

  @Override
  public void skipRestart() {
    lastPauseUptime = Long.MAX_VALUE;
  }

  @Override
  public void finish() {
    splitter.finish();
    emitEnded();
    pauses.abandon();
  }

  @Override
  public long time() {
    return clock.latest();
  }

  @Override
  public UnparsedPauses unparsedPauses() {
    return unparsed;
  }

  /** The least number of files that are missing from a set of -XX:+UseGCLogFileRotation. */
  public long missingFiles() {
    return header.missingFiles;
  }

  private void scan(int start) {
    byte[] bytes = line.bytes;
    for (int i = nextToken(bytes, start, line.to);
        i < line.to;
        i = nextToken(bytes, i + 1, line.to)) {
      switch (bytes[i]) {
        case '[' -> i = opened(i);
        case ']' -> closed(i);
        case '>' -> pauses.arrow(line, i - 1);
        case 'T' -> stopped(i);
        default -> pauses.qualifier(line, i);
      }
    }
  }

  /** Returns the next byte to handle. This loop has a method of its own, to be compiled early. */
  private static int nextToken(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      byte b = bytes[i];
      if (STARTS_TOKEN[b & 0xFF]) {
        int next = i + 1 < to ? bytes[i + 1] : 0;
        // A date has '-' and 'T', and a size has '(', each before a digit.
        if (b == '[' || b == ']' || b == '>' || next > '>' || next == '-') {
          return i;
        }
      }
    }
    return to;
  }

  /** Handles an opening bracket, and returns the position of the last byte that it consumed. */
  private int opened(int position) {
    int name = position + (line.at(position + 1) == '1' ? "[1".length() : 1);
    int end = nameEnd(line.bytes, name, Math.min(line.to, position + MAX_NAME));
    Bracket bracket = brackets.get(line.bytes, position + 1, end);
    Bracket.Type type = bracket.type();
    if (type == Bracket.Type.CONCURRENT) {
      return concurrent(position, bracket);
    }
    if (type == Bracket.Type.GC && pauses.expectsScavenge()) {
      pauses.opened(Bracket.SCAVENGE);
    } else if (bracket.startsPause()) {
      emitEnded();
      pauses.begin(line, position + 1 + bracket.name().length(), type, time(position, true));
    } else {
      if (ended != null && !pauses.isInPause()) {
        trailer(type, end, ended);
      }
      pauses.opened(bracket);
    }
    if (pauses.isInPause()) {
      out.collector(bracket.collector(), type != Bracket.Type.YOUNG_GENERATION);
    }
    return position;
  }

  private void closed(int position) {
    LoggedPause pause = pauses.closed(line, position);
    if (pause != null) {
      ended = pause;
      recognise();
      clock.reach(pause.end());
    }
  }

  /** Handles a bracket that belongs to the pause before it. */
  private void trailer(Bracket.Type type, int start, LoggedPause pause) {
    if (type == Bracket.Type.METASPACE) {
      pause.metaspace = LoggedPause.Sizes.around(line, line.find("->", start)).after();
    } else if (type == Bracket.Type.PERM_GEN) {
      pause.permGen = LoggedPause.Sizes.around(line, line.find("->", start));
    } else if (type == Bracket.Type.TIMES) {
      emitEnded();
      int real = line.after("real=", start);
      if (line.has(line.skipNumber(real), " secs")) {
        out.cpuTime(
            line.secondsAt(line.after("user=", start)),
            line.secondsAt(line.after("sys=", start)),
            line.secondsAt(real));
      }
    }
  }

  /** A concurrent thread writes its bracket in one piece, but at any point in a pause's output. */
  private int concurrent(int position, Bracket bracket) {
    int close = line.indexOf(']', position);
    if (close < 0) {
      return line.to;
    }
    if (ended != null && !ended.awaitsDetails()) {
      emitEnded();
    }
    long time = time(position, false);
    recognise();
    out.collector(bracket.collector(), true);
    out.concurrent(bracket.name(), time, PauseParser.duration(line, close));
    int times =
        line.has(close, "] [Times") && bracket.collector() == Collector.CMS
            ? line.find("]", close + 1)
            : -1;
    return Math.max(close, times);
  }

  private void stopped(int position) {
    // JDK 9 to 12 log the same sentence, so it does not identify this format.
    if (line.has(position, STOPPED) && (recognised || header.isPending()) && !pauses.isInPause()) {
      emitEnded();
      int total = position + STOPPED.length();
      int reach = line.after("threads took:", total);
      sink.accept(
          new Event.SafepointEnd(time(position, false), seconds(reach), "", seconds(total)));
    }
  }

  /** Returns the time of the record at this position, which may be the first of a new JVM. */
  private long time(int position, boolean pause) {
    Timestamps stamps = clock.stamps;
    int unused = stamps.readJdk8(line, Timestamps.jdk8Start(line, position));
    long uptime = stamps.uptimeNanos;
    // Only pauses are certain to be logged in the order of their timestamps.
    boolean fell = uptime >= 0 && uptime < lastPauseUptime && (pause || header.isPending());
    boolean newJvm = fell || (header.beginsJvm() && uptime < FIRST_LINE_NANOS);
    if (newJvm) {
      emitEnded();
      pauses.abandon();
      lastPauseUptime = UNKNOWN;
      out.reset();
      printout.jvmStarted();
      hasUptimes = false;
      clock.restart();
      sink.accept(new Event.JvmStart(uptime >= 0 ? clock.advance(0) : advance()));
    }
    if (header.isPending() || newJvm) {
      emitHeader();
    }
    lastPauseUptime = pause && uptime >= 0 ? uptime : lastPauseUptime;
    hasUptimes |= uptime >= 0;
    if (hasUptimes && uptime < 0) {
      // A date whose uptime another thread's output has displaced is not on the same clock.
      stamps.clear();
    }
    long time = advance();
    clock.emitReferences(time, sink);
    return time;
  }

  private long advance() {
    long time = clock.advance();
    return time == NO_TIME ? clock.latest() : time;
  }

  private void recognise() {
    if (!recognised) {
      recognised = true;
      emitHeader();
    }
  }

  private void emitHeader() {
    JvmInfo jvm = header.take();
    sink.accept(new Event.Jvm(jvm));
    out.collector(HotSpotCollectors.ofFlags(String.join(" ", jvm.flags())), true);
  }

  private void emitEnded() {
    if (ended != null) {
      out.pause(ended);
      ended = null;
    }
  }

  private long seconds(int position) {
    return line.has(line.skipNumber(position), " seconds") ? line.secondsAt(position) : UNKNOWN;
  }

  private static int nameEnd(byte[] bytes, int from, int to) {
    int i = from;
    while (i < to && (bytes[i] == ' ' || bytes[i] == '-' || isLetter(bytes[i]))) {
      i++;
    }
    return i;
  }

  private static boolean isLetter(byte b) {
    return (b >= 'a' && b <= 'z') || (b >= 'A' && b <= 'Z');
  }
}
