package io.github.gcphase.internal.tools.replay.order;

import io.github.gcphase.internal.tools.replay.unwrap.LogLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names the JVM that logged a line: by its pod, container or host, and also by its pid where
 * several pids log at the same time. One pid after another is a restart.
 */
public final class JvmSplitter {
  /** Bounds the memory. */
  private static final int MAX_PROCESSES = 256;

  private record ProcessSpans(Span lines, Span epochMillis) {}

  private final Map<String, Map<String, ProcessSpans>> processesBySource = new HashMap<>();
  private final Set<String> splitByProcess = new HashSet<>();
  private long lines;

  /** Empty if the line names none. */
  public String jvmOf(LogLine line) {
    return line.process.isEmpty() || !splitByProcess.contains(line.source)
        ? line.source
        : (line.source + " pid " + line.process).strip();
  }

  public void add(LogLine line) {
    if (!line.identifiesProcess) {
      return;
    }
    Map<String, ProcessSpans> processes =
        processesBySource.computeIfAbsent(line.source, source -> new HashMap<>());
    if (processes.size() < MAX_PROCESSES) {
      ProcessSpans process =
          processes.computeIfAbsent(line.process, pid -> new ProcessSpans(new Span(), new Span()));
      process.lines.add(lines++);
      process.epochMillis.add(line.stamps.epochMillis);
    }
  }

  /** Returns whether the lines added so far show concurrent pids, which changes their names. */
  public boolean splitConcurrentProcesses() {
    processesBySource.forEach(
        (source, processes) -> {
          List<ProcessSpans> earlier = new ArrayList<>();
          for (ProcessSpans next : processes.values()) {
            if (earlier.stream()
                .anyMatch(
                    p ->
                        p.lines.overlaps(next.lines) || p.epochMillis.overlaps(next.epochMillis))) {
              splitByProcess.add(source);
            }
            earlier.add(next);
          }
        });
    return !splitByProcess.isEmpty();
  }
}
