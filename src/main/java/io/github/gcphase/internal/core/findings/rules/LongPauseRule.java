package io.github.gcphase.internal.core.findings.rules;

import io.github.gcphase.internal.core.findings.evidence.Cause;
import io.github.gcphase.internal.core.findings.evidence.Evidence;
import io.github.gcphase.internal.core.findings.evidence.Stop;
import io.github.gcphase.internal.core.text.Text;
import org.jspecify.annotations.Nullable;

/** Pauses reach {@code pauseThreshold}, and no other code explains their length. */
final class LongPauseRule implements FindingRule {
  @Override
  public @Nullable Assessment assess(Evidence evidence) {
    long threshold = evidence.longNanos;
    return Assessment.ofTimeLost(
        Harm.ofTimeLost(evidence, Cause.LONG_PAUSE, Harm.NOTICEABLE),
        evidence,
        lost -> {
          Stop longest = lost.longest();
          return "Pauses reach the threshold of "
              + Phrases.time(threshold)
              + ": "
              + Phrases.stops(lost, "pause")
              + (lost.count() > 1 ? " The longest was " : " It was ")
              + Text.printable(longest.name())
              + Phrases.bracketed(longest.gcCause())
              + "."
              + (longest.phase().isEmpty() || Stop.isDiagnostic(longest.phase())
                  ? ""
                  : " "
                      + Text.printable(longest.phase())
                      + " took "
                      + Phrases.time(longest.phaseNanos())
                      + " of it.");
        });
  }
}
