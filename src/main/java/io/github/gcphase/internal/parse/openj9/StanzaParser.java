package io.github.gcphase.internal.parse.openj9;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.Units;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;

/** Parses the stanzas of pauses, and passes on those about concurrent work. */
final class StanzaParser {
  /** OpenJ9 prints 3 decimals. A pause's duration in another form has lost some bytes. */
  private static final Pattern DURATION = Pattern.compile("\\d+[.,]\\d{3}");

  static final Set<String> NAMES =
      Set.copyOf(
          Splitter.on(CharMatcher.whitespace())
              .omitEmptyStrings()
              .splitToList(
                  """
          initialized attribute exclusive-start response-info exclusive-end af-start sys-start
          allocation-taxation percolate-collect cycle-start cycle-continue cycle-end gc-start
          gc-end mem-info allocation-stats gc-op memory-copied warning concurrent-kickoff kickoff
          concurrent-collection-start concurrent-global-final concurrent-trace-info
          concurrent-halted halted traced cards concurrent-aborted concurrent-start
          concurrent-mark-start concurrent-end concurrent-mark-end trace-info /concurrent-halted
          /concurrent-end
          """));

  final TimestampClock stamps = new TimestampClock();
  long firstId = UNKNOWN;
  long firstTime = NO_TIME;
  long increments;
  long halts;
  long damaged;
  boolean metronome;

  private final Consumer<Event> sink;
  private final CycleTracker cycles;
  private final ConcurrentStanzaParser concurrent;
  private Pause pause = new Pause();
  private boolean skipsPause;
  private String previous = "";
  private long latestId = UNKNOWN;
  private long heapInUse = UNKNOWN;

  StanzaParser(Consumer<Event> sink, LongUnaryOperator clock, boolean startsMidLog) {
    this.sink = sink;
    cycles = new CycleTracker(sink, clock);
    concurrent = new ConcurrentStanzaParser(cycles);
    skipsPause = startsMidLog;
  }

  void skip() {
    cycles.dropOpenCycles();
    pause = new Pause();
    skipsPause = true;
    heapInUse = UNKNOWN;
    sink.accept(new Event.Interrupted());
  }

  boolean isInPause() {
    return pause.start != NO_TIME;
  }

  void read(Tag tag) {
    long id = tag.number("id");
    long timestamp = tag.attributes().containsKey("timestamp") ? stamps.read(tag) : stamps.latest();
    if (firstId < 0) {
      if (id < 0 || timestamp == NO_TIME) {
        return;
      }
      recognised(id, timestamp);
    }
    halts += tag.name().equals("concurrent-halted") ? 1 : 0;
    if (!concurrent.read(tag, pause, timestamp)) {
      readPauseTag(tag, id, timestamp);
    }
    previous = tag.name();
    latestId = id < 0 ? latestId : id;
  }

  private void recognised(long id, long timestamp) {
    firstId = id;
    firstTime = timestamp;
    sink.accept(new Event.CollectorName(Collector.OPENJ9));
    sink.accept(new Event.Add(Stat.CONCURRENT_NANOS, 0));
    sink.accept(new Event.Add(Stat.MARKS, 0));
    sink.accept(new Event.Add(Stat.MARK_ABORTS, 0));
    sink.accept(new Event.Add(Stat.EVACUATION_FAILURES, 0));
  }

  private void readPauseTag(Tag tag, long id, long timestamp) {
    String type = tag.text("type");
    boolean damagedEnd =
        tag.name().equals("exclusive-end") && !DURATION.matcher(tag.text("durationms")).matches();
    switch (damagedEnd ? TagReader.DAMAGED : tag.name()) {
      case TagReader.DAMAGED -> damaged++;
      case "initialized" -> initialized(id, timestamp);
      case "attribute" -> attribute(tag);
      case "exclusive-start" -> pauseStarts(timestamp);
      case "response-info" -> pause.reachNanos = tag.nanos("timems");
      case "af-start" -> pause.cause = "allocation failure";
      case "allocation-taxation" -> pause.cause = "allocation taxation";
      case "sys-start", "percolate-collect" -> pause.cause = tag.text("reason");
      case "cycle-start" -> {
        pause.cycleStarts(id, type);
        if (type.equals("global")) {
          cycles.globalStarts(id);
        }
      }
      case "gc-start" -> pause.incrementStarts(tag.number("contextid"), type);
      case "mem-info" -> heap(tag);
      case "allocation-stats" -> pause.allocated(tag.number("totalBytes"));
      case "gc-op" -> {
        metronome |= type.equals("heartbeat");
        pause.operation(type, tag.nanos("timems"));
      }
      case "memory-copied" -> {
        if (type.equals("tenure") || type.equals("nursery")) {
          promoted(type.equals("tenure") ? tag.number("bytes") : 0);
        }
      }
      // Gencon says "aborted collection due to ...", balanced "operation aborted due to ...".
      case "warning" -> pause.failed |= tag.text("details").matches(".*aborted.*free space");
      case "gc-end" -> pause.increments++;
      case "cycle-end" -> pause.cycleEnds(tag.number("contextid"), type);
      case "exclusive-end" -> pauseEnds(timestamp, tag.nanos("durationms"));
      default -> {}
    }
  }

  private void initialized(long id, long timestamp) {
    // Each file of a rotated set repeats this stanza, but only a new JVM starts its ids again.
    if (id == 1 || id < latestId) {
      cycles.dropOpenCycles();
      pause = new Pause();
      heapInUse = 0;
      sink.accept(new Event.JvmStart(cycles.time(timestamp)));
    }
  }

  /** Parses one of the JVM's settings, which are children of {@code initialized}. */
  private void attribute(Tag tag) {
    String name = tag.text("name");
    List<String> policy = name.equals("gcPolicy") ? JvmInfo.gcFlags(tag.text("value")) : List.of();
    metronome |= policy.contains("-Xgcpolicy:metronome");
    long maxHeap = name.equals("maxHeapSize") ? tag.number("value") : UNKNOWN;
    long cpus = name.startsWith("numCPUs") ? tag.number("value") : UNKNOWN;
    if (maxHeap >= 0 || cpus >= 0 || !policy.isEmpty()) {
      sink.accept(new Event.Jvm(new JvmInfo(UNKNOWN, "", maxHeap, UNKNOWN, cpus, UNKNOWN, policy)));
    }
  }

  private void pauseStarts(long timestamp) {
    if (isInPause()) {
      sink.accept(new Event.Lost(1));
    }
    pause = new Pause();
    pause.start = timestamp;
    skipsPause = false;
  }

  private void heap(Tag tag) {
    long free = tag.number("free");
    long used = free < 0 ? UNKNOWN : Math.max(UNKNOWN, tag.number("total") - free);
    if (previous.equals("gc-end")) {
      pause.heapAfter = used;
      pause.heapCommitted = tag.number("total");
    } else if (previous.equals("gc-start") && pause.heapBefore < 0) {
      pause.heapBefore = used;
    }
  }

  private void promoted(long bytes) {
    sink.accept(new Event.Add(Stat.PROMOTED_BYTES, bytes));
  }

  private void pauseEnds(long timestamp, long nanos) {
    Pause ended = pause;
    pause = new Pause();
    if (skipsPause) {
      skipsPause = false;
      return;
    }
    increments += ended.increments;
    sink.accept(new Event.Add(Stat.EVACUATION_FAILURES, ended.failed ? 1 : 0));
    if (ended.heapAfter >= 0 && ended.allocated >= 0) {
      // The sizes count the empty survivor space as in use, so the allocation is the better figure.
      long before = heapInUse < 0 ? ended.heapBefore : Units.plus(heapInUse, ended.allocated);
      sink.accept(new Event.Reclaimed(before - ended.heapAfter, ended.heapAfter));
      heapInUse = ended.heapAfter;
    }
    if (ended.heapCommitted >= 0) {
      sink.accept(new Event.HeapDetail(ended.heapCommitted, UNKNOWN, UNKNOWN));
    }
    cycles.pauseEnded(ended, timestamp, nanos);
    sink.accept(new Event.SafepointEnd(cycles.time(timestamp), ended.reachNanos));
  }
}
