package io.github.gcphase.internal.core.engine;

import static java.util.stream.Collectors.joining;

import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.text.FindingText;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values of the finding attributes, made once so that their getters allocate nothing. */
public record FindingTable(
    Map<String, Finding> byCode, long alertCount, int severity, String codes, String top) {
  /** Takes one finding for each code, in order of importance. */
  public static FindingTable of(List<Finding> findings) {
    Map<String, Finding> byCode = new LinkedHashMap<>();
    findings.forEach(finding -> byCode.put(finding.code(), finding));
    List<Finding> alerts = findings.stream().filter(f -> FindingText.level(f) > 0).toList();
    return new FindingTable(
        Collections.unmodifiableMap(byCode),
        alerts.size(),
        alerts.stream().mapToInt(FindingText::level).max().orElse(0),
        alerts.stream().map(Finding::code).collect(joining(",")),
        alerts.isEmpty() ? "" : FindingText.line(alerts.get(0)));
  }

  /** The most important alert without its advice, or empty. */
  public String topHeadline() {
    return FindingText.alerts(byCode.values()).stream()
        .findFirst()
        .map(FindingText::headline)
        .orElse("");
  }
}
