package io.github.gcphase.internal.tools.serve;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.gcphase.Finding;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CompletedPause;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.ModelListener;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.record.Ending;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What {@code serve} prints, as text or as one JSON object a line. Lines are queued, because the
 * model's listeners must not block on a full pipe.
 */
public final class ServeOutput {
  private static final int MAX_QUEUED = 10_000;
  private static final Gson GSON = new Gson();

  private final PrintWriter out;
  private final boolean json;
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>(MAX_QUEUED);
  private final AtomicLong dropped = new AtomicLong();
  private String lastStatus = "";

  public ServeOutput(PrintWriter out, boolean json) {
    this.out = out;
    this.json = json;
  }

  /** Reports a port. {@code what} is {@code jmx} or {@code metrics}. */
  void listening(String what, String url, String text) {
    JsonObject line = event("listening", System.currentTimeMillis());
    line.addProperty(what, url);
    add(line, text + " at " + url);
  }

  void started(long pid) {
    lastStatus = "";
    add(event("start", System.currentTimeMillis(), pid), "Monitoring JVM " + pid + ".");
  }

  /** Prints the status if it has changed. */
  void status(String status) {
    if (!status.equals(lastStatus)) {
      lastStatus = status;
      JsonObject line = event("status", System.currentTimeMillis());
      line.addProperty("status", status);
      add(line, status);
    }
  }

  /** Reports this JVM's findings and, in JSON, its long pauses. */
  void listenTo(long pid, Analysis analysis, Duration pauseThreshold) {
    analysis.findings().addListener(finding -> finding(pid, finding));
    if (json) {
      Model model = analysis.model();
      model.addListener(
          new ModelListener() {
            @Override
            public void pauseEnded(CompletedPause pause) {
              if (pause.nanos() >= pauseThreshold.toNanos()) {
                longPause(pid, model.epochMillis(pause.time()), pause);
              }
            }
          });
    }
  }

  void ended(long pid, Ending ending) {
    JsonObject line = event("end", ending.epochMillis(), pid);
    GSON.toJsonTree(ending).getAsJsonObject().asMap().forEach(line::add);
    if (!json && !ending.phase().isEmpty()) {
      String cause = ending.cause().isEmpty() ? "" : " (" + ending.cause() + ")";
      add(
          line,
          "It died "
              + Text.brief(ending.pauseMillis())
              + " into a pause"
              + cause
              + ", in "
              + ending.phase()
              + ".");
    }
    if (!json && ending.kind() == Ending.Kind.FULL_HEAP) {
      add(line, "Its heap was full.");
    }
    add(line, "JVM " + pid + " has ended.");
  }

  /** Prints the queued lines. */
  void flush() {
    for (String line = lines.poll(); line != null; line = lines.poll()) {
      out.println(line);
    }
    long count = dropped.getAndSet(0);
    if (count > 0) {
      JsonObject line = event("dropped", System.currentTimeMillis());
      line.addProperty("count", count);
      out.println(
          json ? line : Text.counted(count, "line") + " dropped, because the output was not read.");
    }
    out.flush();
  }

  private void finding(long pid, Finding finding) {
    boolean cleared = finding.untilMillis() >= 0;
    JsonObject line =
        event(cleared ? "finding_cleared" : "finding", System.currentTimeMillis(), pid);
    GSON.toJsonTree(finding).getAsJsonObject().asMap().forEach(line::add);
    add(line, cleared ? FindingText.cleared(finding) : FindingText.line(finding));
  }

  private void longPause(long pid, long epochMillis, CompletedPause pause) {
    JsonObject line =
        event("long_pause", epochMillis < 0 ? System.currentTimeMillis() : epochMillis, pid);
    // The perf counters have no GC id, and their source makes up negative ones.
    line.addProperty("gcId", Math.max(UNKNOWN, pause.gcId()));
    line.addProperty("name", pause.name());
    line.addProperty("cause", pause.cause());
    line.addProperty("pauseMillis", Units.millis(pause.nanos()));
    add(line, "");
  }

  private void add(JsonObject line, String text) {
    if (!lines.offer(json ? line.toString() : Text.printable(text))) {
      dropped.incrementAndGet();
    }
  }

  private static JsonObject event(String name, long epochMillis, long pid) {
    JsonObject line = event(name, epochMillis);
    line.addProperty("pid", pid);
    return line;
  }

  private static JsonObject event(String name, long epochMillis) {
    JsonObject line = new JsonObject();
    line.addProperty("time", Instant.ofEpochMilli(epochMillis).toString());
    line.addProperty("event", name);
    return line;
  }
}
