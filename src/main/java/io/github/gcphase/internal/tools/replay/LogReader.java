package io.github.gcphase.internal.tools.replay;

import static java.util.Comparator.comparingLong;

import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.tools.replay.open.Input;
import io.github.gcphase.internal.tools.replay.open.Inputs;
import io.github.gcphase.internal.tools.replay.open.LimitException;
import io.github.gcphase.internal.tools.replay.open.NotALogException;
import io.github.gcphase.internal.tools.replay.open.Notes;
import io.github.gcphase.internal.tools.replay.order.JvmLines;
import io.github.gcphase.internal.tools.replay.order.JvmSplitter;
import io.github.gcphase.internal.tools.replay.order.Segment;
import io.github.gcphase.internal.tools.replay.order.SegmentOrder;
import io.github.gcphase.internal.tools.replay.order.Segmenter;
import io.github.gcphase.internal.tools.replay.order.Span;
import io.github.gcphase.internal.tools.replay.unwrap.LogLine;
import io.github.gcphase.internal.tools.replay.unwrap.Unwrapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes opened logs through the other stages: unwrap, split by JVM, order, and parse. Most logs are
 * in order already, so the first pass parses the lines too. Only if that order proves wrong are
 * they read again.
 */
final class LogReader {
  private final Inputs inputs;
  private final Supplier<Analysis> analyses;
  private final TimeRange range;
  private final LongConsumer progress;
  private final JvmSplitter splitter = new JvmSplitter();
  private final Map<String, Jvm> jvms = new LinkedHashMap<>();
  private long bytesRead;
  private long overlongLines;

  /** The lines that the splitter gave one name. */
  private static final class Jvm {
    final List<Segmenter> byInput = new ArrayList<>();
    @Nullable JvmLog firstPass;
  }

  /** Those of them that are in the input being read. */
  private record Part(Jvm jvm, Segmenter segmenter, UnsupportedLog unsupported) {}

  LogReader(Inputs inputs, Supplier<Analysis> analyses, TimeRange range, LongConsumer progress) {
    this.inputs = inputs;
    this.analyses = analyses;
    this.range = range;
    this.progress = progress;
  }

  List<Replay> read() throws IOException {
    List<Input> logs = new ArrayList<>();
    for (Input log : inputs.logs.stream().sorted(comparingLong(Input::modifiedMillis)).toList()) {
      if (split(log)) {
        logs.add(log);
      }
    }
    if (splitter.splitConcurrentProcesses()) {
      jvms.clear();
      overlongLines = 0;
      for (Input log : logs) {
        boolean unused = split(log);
      }
    }
    List<Replay> replays = new ArrayList<>();
    for (Map.Entry<String, Jvm> jvm : jvms.entrySet()) {
      orderAndParse(jvm.getKey(), jvm.getValue(), replays);
    }
    return replays;
  }

  /** Unwraps an input and splits it by JVM. Returns false if it is left out. */
  private boolean split(Input input) throws IOException {
    Map<String, Part> parts = new HashMap<>();
    Unwrapper unwrapper = new Unwrapper(line -> split(input, line, parts));
    long before = bytesRead;
    try {
      unwrapper.read(
          input,
          bytes -> {
            bytesRead = before + bytes;
            progress.accept(bytesRead);
            return true;
          });
    } catch (IOException e) {
      parts.values().forEach(part -> part.jvm.firstPass = null);
      inputs.leaveOut(input, e);
      return false;
    }
    boolean isLog = false;
    UnsupportedLog found = new UnsupportedLog();
    for (Part part : parts.values()) {
      if (part.unsupported.isCertain()) {
        inputs.refuse(part.unsupported.refusal(input.name(), unwrapper));
      } else if (part.segmenter.hasGcLines()) {
        part.jvm.byInput.add(part.segmenter);
        isLog = true;
        continue;
      }
      found = part.unsupported.isFound() ? part.unsupported : found;
      part.jvm.firstPass = null;
    }
    if (isLog) {
      overlongLines += unwrapper.overlongLines();
      if (unwrapper.isTruncated()) {
        inputs.notes.truncated(input.name());
      }
    } else if (!found.isFound()) {
      inputs.skip(found.refusal(input.name(), unwrapper));
    } else if (!found.isCertain()) {
      inputs.refuse(found.refusal(input.name(), unwrapper));
    }
    return isLog;
  }

  private void split(Input input, LogLine line, Map<String, Part> parts) throws IOException {
    splitter.add(line);
    String name = splitter.jvmOf(line);
    Part part = parts.get(name);
    if (part == null) {
      if (!name.isEmpty() && !jvms.containsKey(name) && !mayBeFromJvm(line)) {
        return;
      }
      JvmLines lines = new JvmLines(input, other -> splitter.jvmOf(other).equals(name));
      part = new Part(jvm(name), new Segmenter(lines), new UnsupportedLog());
      parts.put(name, part);
    }
    part.unsupported.check(line);
    part.segmenter.add(line);
    if (part.jvm.firstPass != null) {
      part.jvm.firstPass.add(line);
    }
  }

  private Jvm jvm(String name) throws LimitException {
    Jvm jvm = jvms.get(name);
    if (jvm == null) {
      Replay.checkRoomForJvm(jvms.size());
      jvm = new Jvm();
      // A time of day can be placed only once the log's last date is known.
      jvm.firstPass = range.isAll() ? new JvmLog(analyses.get(), range, new Span()) : null;
      jvms.put(name, jvm);
    }
    return jvm;
  }

  /** A model is made for each name, and most pods or services in an export may be no JVMs. */
  private static boolean mayBeFromJvm(LogLine line) {
    String text = line.text();
    return line.format != null || RangeFilter.isHeader(text) || UnsupportedLog.isSign(text);
  }

  private void orderAndParse(String jvmName, Jvm jvm, List<Replay> replays) throws IOException {
    Notes notes = new Notes();
    List<Segment> read = new ArrayList<>();
    for (Segmenter segmenter : jvm.byInput) {
      read.addAll(segmenter.finish(inputs.spool, notes));
    }
    for (List<Segment> ordered : SegmentOrder.of(read, notes)) {
      JvmLog log = jvm.firstPass;
      if (log == null
          || !ordered.equals(read)
          || !jvm.byInput.stream().allMatch(Segmenter::isOldestFirst)) {
        log = new JvmLog(analyses.get(), range, Segment.dates(ordered));
        Segment.read(ordered, log::add);
      }
      String name = Input.names(ordered.stream().map(Segment::input).toList());
      try {
        replays.add(
            log.finish(
                name + (jvmName.isEmpty() ? "" : " (" + jvmName + ")"), notes, overlongLines));
      } catch (NotALogException e) {
        inputs.refuse(e);
      }
    }
  }
}
