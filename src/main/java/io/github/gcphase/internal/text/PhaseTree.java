package io.github.gcphase.internal.text;

import com.google.common.base.Strings;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.PhaseTiming;
import java.util.List;
import java.util.Locale;

/** A collection as indented text. */
public final class PhaseTree {
  private PhaseTree() {}

  /** Returns the essential facts in one line. */
  public static String headline(CollectionSummary collection) {
    StringBuilder line = new StringBuilder();
    if (collection.gcId() >= 0) {
      line.append("GC(").append(collection.gcId()).append(") ");
    }
    line.append(collection.kind());
    if (!collection.cause().isEmpty()) {
      line.append(" (").append(Text.printable(collection.cause())).append(')');
    }
    line.append(": took ").append(Text.millis(collection.durationMillis()));
    line.append(", paused ").append(Text.millis(collection.pauseMillis()));
    if (collection.heapBeforeBytes() >= 0) {
      line.append(", heap ").append(Text.bytes(collection.heapBeforeBytes()));
      line.append(" -> ").append(Text.bytes(collection.heapAfterBytes()));
    }
    return line.toString();
  }

  /** Returns the headline and then one line a phase. */
  public static String describe(CollectionSummary collection) {
    return describe(collection, 0);
  }

  /**
   * As {@link #describe(CollectionSummary)}, without the phases that took less than the given time.
   */
  public static String describe(CollectionSummary collection, double leastMillis) {
    List<PhaseTiming> shown =
        collection.phases().stream()
            .filter(p -> p.level() == 0 || p.millis() < 0 || p.millis() >= leastMillis)
            .toList();
    int width = shown.stream().mapToInt(phase -> label(phase).length()).max().orElse(1);
    StringBuilder text = new StringBuilder(headline(collection)).append('\n');
    for (PhaseTiming phase : shown) {
      text.append(Strings.padEnd(label(phase), width, ' '));
      text.append(Strings.padStart(Text.millis(phase.millis()), 14, ' '));
      if (phase.type().equals("CONCURRENT")) {
        text.append("  concurrent");
      }
      if (phase.workers() > 1) {
        text.append(
            String.format(
                Locale.ROOT,
                "  average of %d workers, %.3f to %.3f",
                phase.workers(),
                phase.workerMinMillis(),
                phase.workerMaxMillis()));
      }
      text.append('\n');
    }
    return text.toString();
  }

  private static String label(PhaseTiming phase) {
    return "  ".repeat(phase.level())
        + Text.printable(phase.name())
        + (phase.count() > 1 ? " x" + phase.count() : "");
  }
}
