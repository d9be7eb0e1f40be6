package io.github.gcphase.internal.core.engine;

import static java.util.stream.Collectors.joining;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.text.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values of the finding attributes, made once so that their getters allocate nothing. */
public record FindingTable(
    Map<String, Finding> byCode, long alertCount, int severity, String codes, String top) {
  /** The index is the value of {@code FindingSeverity}. */
  private static final List<String> SEVERITIES = List.of("INFO", "WARNING", "CRITICAL");

  /** Takes findings in order of importance, and keeps the first of each code. */
  static FindingTable of(List<Finding> findings) {
    Map<String, Finding> byCode = new LinkedHashMap<>();
    for (Finding f : findings) {
      byCode.putIfAbsent(
          f.code(),
          new Finding(
              byCode.size() + 1,
              f.code(),
              f.severity(),
              f.summary(),
              f.advice(),
              f.sinceMillis(),
              f.untilMillis(),
              f.raisedMillis(),
              f.episodeCount(),
              f.lostMillis(),
              f.longestPauseMillis(),
              f.suspects()));
    }
    List<Finding> alerts = byCode.values().stream().filter(f -> severity(f) > 0).toList();
    return new FindingTable(
        Collections.unmodifiableMap(byCode),
        alerts.size(),
        alerts.stream().mapToInt(FindingTable::severity).max().orElse(0),
        alerts.stream().map(Finding::code).collect(joining(",")),
        alerts.isEmpty() ? "" : line(alerts.get(0)));
  }

  private static int severity(Finding finding) {
    return SEVERITIES.indexOf(finding.severity());
  }

  private static String line(Finding f) {
    return Text.printable(f.severity() + " " + f.code() + ": " + f.summary() + " " + f.advice());
  }
}
