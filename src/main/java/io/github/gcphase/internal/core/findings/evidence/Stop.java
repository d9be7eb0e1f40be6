package io.github.gcphase.internal.core.findings.evidence;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.core.event.Kind;
import org.jspecify.annotations.Nullable;

/**
 * A pause, a stall or a safepoint.
 *
 * @param gcCause the cause that the JVM gave for the collection, or empty
 * @param nanos as the JVM logged it
 * @param phase the phase that took most of it, or empty
 */
public record Stop(
    String name, String gcCause, @Nullable Kind kind, long nanos, String phase, long phaseNanos) {
  static final Stop NONE = new Stop("", UNKNOWN);

  Stop(String name, long nanos) {
    this(name, "", null, nanos, "", UNKNOWN);
  }

  /** Whether only a diagnostic flag makes the JVM run this phase. */
  public static boolean isDiagnostic(String phase) {
    return phase.startsWith("Verifying")
        || phase.startsWith("Class Histogram")
        || phase.startsWith("Heap Dump");
  }
}
