package io.github.gcphase.internal.core.findings.rules;

import static io.github.gcphase.internal.core.findings.rules.FindingSeverity.NONE;

import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.Measurements;
import io.github.gcphase.internal.core.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Much time goes to pauses that no other code explains. */
final class GcOverheadRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    FindingSeverity severity = Harm.ofTimeLost(evidence, Cause.ALLOCATION, Harm.NOTICEABLE);
    if (severity == NONE) {
      return null;
    }
    Measurements measured = evidence.measurements();
    return Assessment.ofTimeLost(
        severity,
        evidence,
        lost ->
            (lost.wholeNanos() >= Harm.NOTICEABLE * lost.spanNanos()
                    ? "Collections take much of the time: "
                    : "Collections add to the time that is lost: ")
                + Phrases.stops(lost, "pause")
                + why(measured));
  }

  private static String why(Measurements measured) {
    if (measured.edenBytes() <= 0) {
      return "";
    }
    String eden = "about " + Text.bytes(measured.edenBytes());
    if (measured.hasSmallYoungGeneration()) {
      List<String> flags = measured.smallYoungFlags();
      return " The young generation is "
          + (flags.isEmpty() ? "small" : "held small by " + String.join(" and ", flags))
          + ": it fills after "
          + eden
          + ", in a heap of "
          + Text.bytes(measured.heapBytes())
          + ".";
    }
    return measured.promotesMuch()
        ? " Objects are promoted and then die: about "
            + Phrases.percent(measured.promotedShare())
            + " of what is allocated reaches the old generation."
        : " The allocation rate is high: "
            + eden
            + " is allocated from one young collection to the next.";
  }
}
