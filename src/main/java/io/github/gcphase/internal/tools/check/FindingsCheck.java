package io.github.gcphase.internal.tools.check;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Turns the findings, and an ending with a full heap, into verdicts that name the cause. */
final class FindingsCheck {
  static final List<String> ATTRIBUTES =
      List.of(
          "Findings",
          "LastEnding",
          "MillisSinceFullHeapEnding",
          "FullHeapEndingCount",
          "LiveSetGrowthBytesPerHour",
          "HeapFullInMillis");

  /** Long enough for a check every five minutes to see it, and to see it again before it pages. */
  private static final Duration RECENT_ENDING = Duration.ofMinutes(15);

  private FindingsCheck() {}

  /** A JVM that has restarted has no finding yet, so the end of the one before it must alert. */
  static List<Verdict> now(GcPhaseMXBean bean) {
    Verdict findings = findings(bean, FindingText::line);
    long since = bean.getMillisSinceFullHeapEnding();
    if (since < 0 || since >= RECENT_ENDING.toMillis()) {
      return List.of(findings);
    }
    String text = "restarted after a full heap " + Text.brief((double) since) + " ago. ";
    return List.of(
        Verdict.ofSentences(Severity.CRITICAL, text + bean.getLastEnding(), ""), findings);
  }

  static List<Verdict> whole(JvmHistory jvm) {
    if (jvm.isCurrent()) {
      return now(jvm.bean());
    }
    if (jvm.spanMillis() < 0) {
      return List.of(new Verdict(Severity.UNKNOWN, "findings need a log with timestamps"));
    }
    Verdict findings =
        findings(
            jvm.bean(),
            finding ->
                FindingText.headline(finding)
                    + " "
                    + String.join(" ", FindingText.details(finding, jvm.clock()::at)));
    Ending ending = jvm.ending();
    return ending.kind() == Ending.Kind.FULL_HEAP
        ? List.of(new Verdict(Severity.CRITICAL, "the JVM " + ending.describe()), findings)
        : List.of(findings);
  }

  private static Verdict findings(GcPhaseMXBean bean, Function<Finding, String> wording) {
    List<Finding> alerts = FindingText.alerts(bean.getFindings().values());
    int level = alerts.stream().mapToInt(FindingText::level).max().orElse(0);
    String data =
        ("FindingSeverity=" + level + ";0;1;0;2 FindingCount=" + alerts.size() + ";;;0")
            + ifKnown("FullHeapEndingCount", bean.getFullHeapEndingCount(), "c")
            + ifKnown("LiveSetGrowthBytesPerHour", bean.getLiveSetGrowthBytesPerHour(), "")
            + ifKnown("HeapFullInMillis", (long) bean.getHeapFullInMillis(), "ms");
    if (alerts.isEmpty()) {
      return new Verdict(Severity.OK, "no findings", data);
    }
    Finding top = alerts.get(0);
    String others = alerts.stream().skip(1).map(Finding::code).collect(joining(", "));
    Verdict verdict =
        Verdict.ofSentences(
            level == 1 ? Severity.WARNING : Severity.CRITICAL,
            // The plugin's line has a severity of its own.
            wording.apply(top).substring(top.severity().length() + 1),
            data);
    return (others.isEmpty()
            ? verdict
            : verdict.and("Also: " + others + ".", Verdict.Role.REQUIRED))
        .and("See docs/alerts.md#" + Ascii.toLowerCase(top.code()), Verdict.Role.LINK);
  }

  private static String ifKnown(String label, long value, String unit) {
    return value < 0 ? "" : " " + label + "=" + value + unit + ";;;0";
  }
}
