package io.github.gcphase.internal.record;

import io.github.gcphase.internal.core.engine.Endings;
import io.github.gcphase.internal.core.text.Text;
import java.time.Instant;

/**
 * How a life of the JVM ended, as far as is known.
 *
 * @param epochMillis when the JVM was last seen alive, or -1
 * @param exit ORDERLY if the shutdown hooks ran, ABRUPT if not, or empty. FULL_HEAP does not say
 * @param phase the phase of the pause in which it died, or empty
 * @param cause that pause's cause, or empty
 * @param pauseMillis how long that pause had lasted, or -1
 */
public record Ending(
    Kind kind, long epochMillis, String exit, String phase, String cause, double pauseMillis) {
  /** The names are part of the stored format. */
  public enum Kind {
    /** It has not ended. */
    RUNNING("is still running", ""),
    /** An orderly exit: the shutdown hooks ran. */
    EXIT("exited in an orderly way", "ORDERLY"),
    /** The heap was full at the end, however the JVM then exited. */
    FULL_HEAP("ended with a full heap", ""),
    /** Killed or crashed. A copy of a running JVM's record reads the same. */
    NO_WARNING("was killed or crashed", "ABRUPT"),
    /** Monitoring stopped and the JVM ran on. */
    MONITOR_STOPPED("ran on after monitoring stopped", ""),
    /** The source does not say, as when a log simply ends. */
    UNKNOWN("ended in an unknown way", "");

    private final String phrase;
    final String exit;

    Kind(String phrase, String exit) {
      this.phrase = phrase;
      this.exit = exit;
    }
  }

  /** An ending outside any pause. */
  public static Ending of(Kind kind, long epochMillis) {
    return new Ending(kind, epochMillis, kind.exit, "", "", -1);
  }

  /** The same ending, inside a pause that had lasted this long. */
  public Ending during(String pausePhase, String pauseCause, double millis) {
    return new Ending(kind, epochMillis, exit, pausePhase, pauseCause, millis);
  }

  /** Continues "The JVM ", as in "ended with a full heap, last seen at 2026-03-01T12:00:00Z". */
  public String describe() {
    return kind.phrase
        + (phase.isEmpty() ? "" : " during " + Text.printable(phase))
        + (epochMillis < 0 || kind == Kind.RUNNING
            ? ""
            : ", last seen at " + Instant.ofEpochSecond(epochMillis / 1000));
  }

  /**
   * Returns the endings for the service's next life.
   *
   * @param topFinding the headline of this life's most important finding, or empty
   */
  public Endings addTo(Endings earlier, String topFinding) {
    boolean full = kind == Kind.FULL_HEAP;
    return new Endings(
        asLast(topFinding),
        Math.max(0, earlier.fullHeapCount()) + (full ? 1 : 0),
        full ? epochMillis : earlier.fullHeapEpochMillis());
  }

  /** The value of {@code LastEnding} in the next life. */
  String asLast(String topFinding) {
    String why = topFinding.isEmpty() ? "" : " Its top finding: " + Text.printable(topFinding);
    return kind + ": the last JVM " + describe() + "." + why;
  }

  /** The same exit, but with a full heap. */
  public Ending withFullHeap() {
    return new Ending(Kind.FULL_HEAP, epochMillis, exit, phase, cause, pauseMillis);
  }
}
