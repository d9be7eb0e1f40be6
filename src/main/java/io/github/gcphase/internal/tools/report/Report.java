package io.github.gcphase.internal.tools.report;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.timeline.TimelineSlice;
import io.github.gcphase.internal.tools.replay.Replay;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import io.github.gcphase.internal.tools.sources.SourceReader;
import io.github.gcphase.internal.tools.sources.TimelineFindings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * The data of a report: for each JVM, the JSON object that a record holds, with a member {@code
 * source} that says where it came from.
 */
public final class Report {
  private static final Gson GSON = new Gson();

  private final List<JsonObject> lives = new ArrayList<>();
  private final List<String> problems;

  /**
   * @param range as it was typed, or empty
   */
  public Report(SourceReader.Result read, String range) {
    problems = read.problems();
    for (JvmHistory jvm : read.jvms()) {
      JsonObject life = jvm.json();
      life.add("source", source(jvm, range));
      TimelineSlice slice = jvm.slice();
      if (slice != null) {
        JsonObject bounds = new JsonObject();
        bounds.addProperty("fromMillis", slice.fromMillis());
        bounds.addProperty("toMillis", slice.toMillis());
        bounds.addProperty("firstBucketStartMillis", slice.firstBucketStartMillis());
        bounds.addProperty("totalsFromMillis", slice.totalsFromMillis());
        bounds.addProperty("totalsToMillis", slice.totalsToMillis());
        life.add("range", bounds);
      }
      lives.add(life);
    }
  }

  /** Returns the report of a running JVM's whole life. */
  public static Report ofBean(GcPhaseMXBean bean, String name) {
    List<JvmHistory> jvms = List.of(JvmHistory.of(name, bean, List.of()));
    return new Report(new SourceReader.Result(jvms, List.of()), "");
  }

  /** Returns one line of JSON for each JVM. */
  public String json() {
    StringBuilder lines = new StringBuilder();
    lives.forEach(life -> lines.append(life).append('\n'));
    return lines.toString();
  }

  public void writePage(Path file) throws IOException {
    JsonObject data = new JsonObject();
    data.addProperty("version", Report.class.getPackage().getImplementationVersion());
    data.add("problems", GSON.toJsonTree(problems));
    data.add("lives", GSON.toJsonTree(lives));
    // Not writeString, which refuses a name that holds half of a surrogate pair.
    Files.write(file, ReportPage.html(data).getBytes(StandardCharsets.UTF_8));
  }

  private static JsonObject source(JvmHistory jvm, String range) {
    JsonObject source = new JsonObject();
    source.addProperty("kind", jvm.kind().name());
    source.addProperty("name", jvm.source());
    source.add("notes", GSON.toJsonTree(jvm.notes()));
    source.addProperty("diagnosis", jvm.diagnosis());
    source.addProperty("samples", jvm.samples());
    source.add("findings", findings(jvm));
    Status status = Status.parse(jvm.bean().getStatus());
    source.addProperty("hasEnded", status.kind() == Status.Kind.ENDED);
    source.addProperty("isIncomplete", !status.isOk() && !status.equals(Status.ENDED));
    Replay replay = jvm.replay();
    if (replay != null) {
      source.addProperty("format", replay.format().name());
      source.addProperty("range", range);
      ZoneOffset zone = replay.zone();
      if (zone != null) {
        source.addProperty("zone", zone.equals(ZoneOffset.UTC) ? "UTC" : "UTC" + zone);
      }
    }
    return source;
  }

  /** Returns the findings as {@code diagnose} orders and words them, each with its episodes. */
  private static JsonArray findings(JvmHistory jvm) {
    JsonArray findings = new JsonArray();
    for (Finding finding : jvm.findings()) {
      JsonArray episodes = new JsonArray();
      jvm.timeline().findings().stream()
          .filter(episode -> episode.code().equals(finding.code()))
          .sorted(TimelineFindings.WORST_FIRST)
          .forEach(episode -> episodes.add(worded(episode)));
      JsonObject json = worded(finding);
      json.add("episodes", episodes);
      findings.add(json);
    }
    return findings;
  }

  /** The reader chooses the zone, so a time stays a number in braces for the page to fill in. */
  private static JsonObject worded(Finding finding) {
    JsonObject json = GSON.toJsonTree(finding).getAsJsonObject();
    json.addProperty("history", FindingText.history(finding, millis -> "at {" + millis + "}"));
    return json;
  }
}
