package io.github.gcphase.internal.tools.sources;

import com.google.gson.JsonObject;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.Timeline;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.timeline.TimelineSlice;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.record.RecordJson;
import io.github.gcphase.internal.tools.client.JsonBean;
import io.github.gcphase.internal.tools.render.TimelineClock;
import io.github.gcphase.internal.tools.replay.Replay;
import io.github.gcphase.internal.tools.replay.unwrap.InputFormat;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a SOURCE says of one JVM, within {@code --from} and {@code --to}.
 *
 * @param source the files or the target
 * @param life tells the records of one folder apart, as in " (life 1 of 2)"; or empty
 * @param bean its attributes. They are those of this instant for a running JVM with no range, and
 *     otherwise cover all of the timeline, so that a finding counts even if it has cleared
 * @param notes what is missing from the figures, and other facts about the source
 * @param diagnosis the result of {@code diagnose()}, or empty where there is none for this time
 * @param replay null unless it is a log, which is narrowed to a range while it is read
 * @param stored null for a log. Otherwise as a record holds it, but with the range's timeline
 * @param slice null unless a record or a running JVM was narrowed to a range
 */
public record JvmHistory(
    Kind kind,
    String source,
    String life,
    GcPhaseMXBean bean,
    Timeline timeline,
    List<String> notes,
    String diagnosis,
    @Nullable Replay replay,
    @Nullable JsonObject stored,
    @Nullable TimelineSlice slice) {
  /** The names are part of the JSON of {@code report} and {@code compare}. */
  public enum Kind {
    /** GC logs or a JFR recording. */
    LOG,
    RECORD,
    LIVE
  }

  public static JvmHistory of(Replay replay) {
    GcPhaseMXBean bean = replay.bean();
    return new JvmHistory(
        Kind.LOG,
        replay.name(),
        "",
        bean,
        bean.timeline(),
        replay.notes(),
        bean.diagnose(),
        replay,
        null,
        null);
  }

  /** Reads a running JVM. {@code serve} also answers for one that has ended. */
  public static JvmHistory of(String name, GcPhaseMXBean live, List<String> notes) {
    String diagnosis = live.diagnose();
    Ending ending =
        Status.parse(live.getStatus()).kind() == Status.Kind.ENDED
            ? Ending.of(Ending.Kind.UNKNOWN, -1)
            : Ending.of(Ending.Kind.RUNNING, System.currentTimeMillis());
    return of(Kind.LIVE, name, "", RecordJson.of(live, ending), diagnosis, notes);
  }

  static JvmHistory of(
      Kind kind,
      String source,
      String life,
      JsonObject stored,
      String diagnosis,
      List<String> notes) {
    Timeline timeline = JsonBean.decode(stored.get("timeline"), Timeline.class);
    return new JvmHistory(
        kind, source, life, JsonBean.of(stored), timeline, notes, diagnosis, null, stored, null);
  }

  public String name() {
    return source + life;
  }

  /** Whether the attributes are those of this instant. */
  public boolean isCurrent() {
    return kind == Kind.LIVE && slice == null;
  }

  /** Returns null unless it is a log or a JFR recording. */
  public @Nullable InputFormat format() {
    return replay == null ? null : replay.format();
  }

  /** Returns one finding for each code that stood at any time, by rank. */
  public List<Finding> findings() {
    return isCurrent()
        ? TimelineFindings.byCode(timeline.findings())
        : FindingText.ranked(bean.getFindings().values());
  }

  /** Returns it in the format of a record. */
  public JsonObject json() {
    return stored == null ? RecordJson.of(bean, ending()) : stored;
  }

  /** How it ended. That is unknown for a log, and for a range that ends earlier. */
  public Ending ending() {
    return stored == null
            || !stored.has("ending")
            || (slice != null && slice.toMillis() < timeline.endMillis())
        ? Ending.of(Ending.Kind.UNKNOWN, -1)
        : JsonBean.decode(stored.get("ending"), Ending.class);
  }

  /** The time that the timeline covers, or -1 for a log without timestamps. */
  public double spanMillis() {
    if (replay != null) {
      return Units.millis(replay.spanNanos());
    }
    return slice == null ? timeline.endMillis() : slice.toMillis() - slice.fromMillis();
  }

  /** The sites and suspects that a JFR recording or a record holds, as text. */
  public String samples() {
    if (stored != null && stored.get("samples") instanceof JsonObject samples) {
      // Leak suspects come first, since a leak ends the JVM.
      return samples.keySet().stream()
          .sorted(Comparator.comparing(name -> !name.equals("leakSuspects")))
          .map(name -> samples.get(name).getAsString().strip())
          .collect(Collectors.joining("\n\n"));
    }
    return replay == null ? "" : replay.samples();
  }

  /** Dates are in the zone in which {@code --from} and {@code --to} are read. */
  public TimelineClock clock() {
    return new TimelineClock(timeline, replay == null ? ZoneId.systemDefault() : replay.zone());
  }
}
