package io.github.gcphase.compatibility;

import static io.github.gcphase.compatibility.CommandFeatures.NO_PID;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** All that a jar offers besides its Java API, found by running it: each name, with its type. */
final class Features {
  private static final String SEPARATOR = " : ";
  private static final Pattern LABEL = Pattern.compile("'?(\\w+)'?=[-\\d.]+([^;\\s]*)");

  private final SortedMap<String, String> features = new TreeMap<>();
  private final Path jar;
  private String target = "";

  private Features(Path jar) {
    this.jar = jar;
  }

  static SortedMap<String, String> of(Path jar) throws Exception {
    Features found = new Features(jar);
    new CommandFeatures(found.features).addAll(jar);
    found.addOfflineCommands();
    String agent = "-javaagent:" + jar + "=delay=0,pauseThreshold=0";
    try (Host host = Host.start(Jdk.current(), List.of(agent))) {
      host.bean();
      new BeanFeatures(found.features).addAll(host);
      found.target = "127.0.0.1:" + host.port();
      found.addCheck();
      found.addWatch(host);
    }
    return found.features;
  }

  static SortedMap<String, String> read(Path file) throws IOException {
    return new TreeMap<>(
        Splitter.on('\n')
            .omitEmptyStrings()
            .withKeyValueSeparator(SEPARATOR)
            .split(Files.readString(file)));
  }

  static void write(Map<String, String> features, Path file) throws IOException {
    Files.write(
        file,
        features.entrySet().stream().map(e -> e.getKey() + SEPARATOR + e.getValue()).toList());
  }

  /** Returns the released features that are gone or have another type. */
  static List<String> breaks(Map<String, String> released, Map<String, String> current) {
    List<String> breaks = new ArrayList<>();
    released.forEach(
        (name, type) -> {
          if (!type.equals(current.get(name))) {
            breaks.add(name + " was " + type + ", is " + current.getOrDefault(name, "gone"));
          }
        });
    return breaks;
  }

  private void addOfflineCommands() throws IOException {
    for (String command :
        List.of(
            "--version",
            "unknown",
            "attach " + NO_PID,
            "serve " + NO_PID + " --port 0",
            "watch " + NO_PID,
            "replay missing.log",
            "replay --unknown",
            "check --help")) {
      run(command);
    }
    String json = run("replay --json src/test/resources/logs/g1-17.log");
    addJson("json replay ", JsonParser.parseString(json));
  }

  private void addCheck() throws IOException {
    // The default rules judge the JVM's pauses, so only their labels are the same in every run.
    try (Child check = start("check TARGET -t 100")) {
      check.awaitExit();
      addLabels("label by default ", check.out());
    }
    addLabels(
        "label ",
        run("check TARGET -t 100 -A Degraded -A TotalPauseMillis -A LiveSetBytes -A StateCode"));
    run("check TARGET -t 100 -A CollectionCount -w 0");
    run("check TARGET -t 100 -A CollectionCount -c 0");
    run("check TARGET -t 100 -A Unknown");
  }

  private void addWatch(Host host) throws IOException {
    // The finding from the earlier pauses may have cleared by now.
    host.run("gc");
    addJson("json watch ", JsonParser.parseString(run("watch TARGET --json --count 1")));
    try (Child watch = start("watch TARGET --json --interval 100ms")) {
      watch.awaitOut("\n");
      signal("-STOP", host);
      try {
        Await.untilAsserted(() -> addJson("json watch ", lineWithoutAttributes(watch.out())));
      } finally {
        signal("-CONT", host);
      }
    }
  }

  private static JsonElement lineWithoutAttributes(String lines) {
    return JsonParser.parseString(
        lines.lines().filter(line -> !line.contains("\"State\"")).findFirst().orElseThrow());
  }

  private static void signal(String signal, Host host) throws IOException {
    try (Child kill = Child.start(List.of("kill", signal, Long.toString(host.child().pid())))) {
      kill.awaitExit();
    }
  }

  private void addLabels(String kind, String line) {
    LABEL
        .matcher(line.substring(line.indexOf('|') + 1))
        .results()
        .forEach(
            m -> features.put(kind + m.group(1), m.group(2).isEmpty() ? "no unit" : m.group(2)));
  }

  private void addJson(String prefix, JsonElement object) {
    Map<String, JsonElement> fields = object.getAsJsonObject().asMap();
    // A table's keys are data.
    boolean table = fields.values().stream().allMatch(JsonElement::isJsonObject);
    fields.forEach(
        (key, value) -> {
          String name = prefix + (table ? "*" : key);
          features.put(name, jsonType(value));
          if (value instanceof JsonObject) {
            addJson(name + ".", value);
          }
        });
  }

  private static String jsonType(JsonElement value) {
    if (value instanceof JsonPrimitive primitive) {
      return primitive.isNumber() ? "number" : primitive.isBoolean() ? "boolean" : "string";
    }
    return value.isJsonObject() ? "object" : value.isJsonArray() ? "array" : "null";
  }

  /** Adds the command's exit code, and returns its output. */
  @CanIgnoreReturnValue
  private String run(String command) throws IOException {
    try (Child child = start(command)) {
      features.put("exit " + command, Integer.toString(child.awaitExit()));
      return child.out();
    }
  }

  private Child start(String arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(Jdk.current().tool("java")));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar.toString()));
    command.addAll(Splitter.on(' ').splitToList(arguments.replace("TARGET", target)));
    return Child.start(command);
  }
}
