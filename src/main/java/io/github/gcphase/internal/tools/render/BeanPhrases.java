package io.github.gcphase.internal.tools.render;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;

/** The phrases that the terminal and the JConsole tab share. */
public final class BeanPhrases {
  private BeanPhrases() {}

  /** Returns the status, or nothing if it is OK. */
  public static String degraded(GcPhaseMXBean bean) {
    return Status.parse(bean.getStatus()).isOk() ? "" : bean.getStatus();
  }

  /** Returns the running phase and its cause. */
  public static String activity(GcPhaseMXBean now) {
    return now.getCurrentPhase() + Text.bracketed(now.getCurrentCause());
  }

  /** Returns a text such as {@code 47%, about 0.7 s left, 623 ms so far}. */
  public static String progress(GcPhaseMXBean now) {
    return (hasEstimate(now) ? percentComplete(now) + ", " : "") + timeLeft(now) + elapsed(now);
  }

  public static String noAnswer(Duration waited) {
    return "no answer for " + waited.toSeconds() + " s, the JVM may be in a pause";
  }

  /** Returns why an operation failed, in one line. */
  public static String failure(Exception failure) {
    // From the root, since writing a record wraps any failure in an IOException.
    for (Throwable cause : Lists.reverse(Throwables.getCausalChain(failure))) {
      if (cause instanceof SecurityException) {
        return "this login may call no operation; use a readwrite role";
      } else if (cause instanceof IOException) {
        return "the connection to the JVM was lost";
      } else if (cause instanceof UnsupportedOperationException) {
        return String.valueOf(cause.getMessage());
      }
    }
    Throwable root = Throwables.getRootCause(failure);
    return Objects.requireNonNullElse(root.getMessage(), root.toString());
  }

  public static String humongous(long objects, long candidates, long reclaimed) {
    return "objects %s, candidates %s, reclaimed %s"
        .formatted(Text.count(objects), Text.count(candidates), Text.count(reclaimed));
  }

  public static String regions(long before, long after) {
    return "regions " + Text.count(before) + " -> " + Text.count(after);
  }

  /** Returns the totals of G1's eager reclaim, or nothing if they are unknown. */
  public static String totalReclaimed(GcPhaseMXBean bean) {
    return bean.getTotalHumongousReclaimed() < 0
        ? ""
        : "reclaimed in all: "
            + Text.counted(bean.getTotalHumongousReclaimed(), "object")
            + ", "
            + Text.bytes(bean.getTotalHumongousReclaimedBytes());
  }

  /** With nothing to estimate from, {@code PercentComplete} stays at 0. */
  static boolean hasEstimate(GcPhaseMXBean now) {
    return now.getRemainingMillis() >= 0 || now.getPercentComplete() > 0;
  }

  /** Rounds down, so that running work never reads 100%. */
  static String percentComplete(GcPhaseMXBean now) {
    return (int) now.getPercentComplete() + "%";
  }

  /** Has fewer digits than a measured time, as it is an estimate. */
  static String timeLeft(GcPhaseMXBean now) {
    double millis = now.getRemainingMillis();
    if (millis < 100) {
      return millis < 0 ? "time left unknown" : "about to end";
    }
    String format = millis < 9950 ? "about %.1f s left" : "about %.0f s left";
    return millis < 99_500
        ? Text.format(format, millis / 1000)
        : "about " + Math.round(millis / 60_000) + " min left";
  }

  static String elapsed(GcPhaseMXBean now) {
    return now.getElapsedMillis() < 0 ? "" : ", " + Text.brief(now.getElapsedMillis()) + " so far";
  }
}
