package io.github.gcphase.internal.tools.watch;

import com.google.gson.JsonObject;
import io.github.gcphase.internal.record.RecordJson;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** One JSON object an update. Its own keys start in lower case, which no attribute does. */
final class JsonLines implements Display {
  private static final List<String> FIRST =
      List.of("FindingSeverity", "FindingCount", "FindingCodes", "TopFinding", "Findings");

  private final PrintStream out;

  JsonLines(PrintStream out) {
    this.out = out;
  }

  @Override
  public boolean show(WatchUpdate update) {
    JsonObject line = timed();
    JsonObject attributes = RecordJson.attributes(update.bean());
    for (String name : FIRST) {
      line.add(name, attributes.remove(name));
    }
    line.asMap().putAll(attributes.asMap());
    return print(line);
  }

  @Override
  public boolean noAnswer(Duration waited) {
    JsonObject line = timed();
    line.addProperty("noAnswerMillis", waited.toMillis());
    return print(line);
  }

  @Override
  public boolean showsHistory() {
    return false;
  }

  private static JsonObject timed() {
    JsonObject line = new JsonObject();
    line.addProperty("time", Display.TIMESTAMP.format(Instant.now()));
    return line;
  }

  private boolean print(JsonObject line) {
    out.print(line + "\n");
    return !out.checkError();
  }
}
