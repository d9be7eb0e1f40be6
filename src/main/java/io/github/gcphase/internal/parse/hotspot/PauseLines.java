package io.github.gcphase.internal.parse.hotspot;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.parse.Slice;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Relates a pause's end line to the lines around it. This does not depend on the collector, which a
 * rotated file may identify only later, or never.
 */
final class PauseLines {
  /**
   * Allows for a few foreign characters, such as the colours of grep. HotSpot prints no lower-case
   * word before a duration, as an application's "took" is.
   */
  private static final Pattern END =
      Pattern.compile(
          "Pause.{1,24}?(Young|Mixed|Full|Remark|Cleanup|Mark|Init|Final|Relocate|Degenerated)"
              + ".{0,200}?(\\d[KMG]->|(?<!\\d| [a-z]{1,12} )\\d+[.,]\\d{3}(\\e.{1,12})?ms)");

  private static final String SCAVENGE_BEFORE_REMARK = "Pause Young (CMS Final Remark)";

  private Label last = Label.NONE;
  private long lastId = UNKNOWN;
  private long lastNanos;
  private boolean cpuTimeDue;
  private boolean heapChangeDue;

  /** Whether a line that was not parsed looks like the end of a pause. */
  static boolean resemblesEnd(Slice raw) {
    int pause = raw.find("Pause", raw.from);
    return pause >= 0 && END.matcher(raw.text(pause, Math.min(raw.to, pause + 400))).find();
  }

  /**
   * A collector that logs "Pause Young" logs the heap's change for every pause. A line without it
   * was joined from two, and its duration may be another phase's.
   */
  boolean lacksHeapChange(Line line) {
    heapChangeDue |= line.heapAfter >= 0 && line.startsWith("Pause Young");
    return heapChangeDue && line.heapAfter < 0;
  }

  /**
   * Returns a phase's duration without that of a pause inside it, which has been counted already.
   * Up to JDK 12, Serial and CMS log a full collection inside the young one that led to it; and CMS
   * logs the young collection of CMSScavengeBeforeRemark inside Remark.
   */
  long ended(Line line, Label label, long nanos) {
    if (!label.isPause()) {
      // Another collection's concurrent thread can log between a pause and its CPU times.
      cpuTimeDue &= line.id != lastId;
      return nanos;
    }
    cpuTimeDue = !label.text().equals(SCAVENGE_BEFORE_REMARK);
    boolean nested =
        label.is("Pause Young")
            ? last.is("Pause Full") && lastId == line.id + 1
            : label.is("Pause Remark") && last.text().equals(SCAVENGE_BEFORE_REMARK);
    long own = nested && nanos >= lastNanos ? nanos - lastNanos : nanos;
    if (own != nanos) {
      line.heapBefore = UNKNOWN;
      line.heapAfter = UNKNOWN;
    }
    last = label;
    lastId = line.id;
    lastNanos = nanos;
    return own;
  }

  /** Parses {@code User=0.01s Sys=0.00s Real=0.07s}. CMS logs it after concurrent phases too. */
  Event.@Nullable CpuTime cpuTime(Line line) {
    long user = line.secondsAt(line.from + "User=".length());
    long system = line.secondsAt(line.after("Sys=", line.from));
    long real = line.secondsAt(line.after("Real=", line.from));
    boolean due = cpuTimeDue && line.id == lastId && line.endsWith("s");
    cpuTimeDue &= line.id != lastId;
    return due && user >= 0 && system >= 0 && real >= 0
        ? new Event.CpuTime(line.id, user, system, real)
        : null;
  }
}
