package io.github.gcphase.internal.tools.replay.unwrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the JSON and CSV in which log collectors and viewers export lines. */
final class Exports {
  /** The field that holds the line. If a record has several, the earliest here is used. */
  private static final List<String> MESSAGE_FIELDS =
      List.of(
          "log",
          "message",
          "line",
          "textpayload",
          "raw",
          "msg",
          "body",
          "content",
          "logmessage",
          "logentry",
          "logline",
          "shortmessage",
          "text");

  private static final Pattern SOURCE_FIELD =
      Pattern.compile(
          "(kubernetes|k8s)?(host|pod|container|namespace|instance|app|service|logstream|systemdunit)"
              + "(name)?");
  private static final Pattern PID_FIELD = Pattern.compile("(process)?pid");
  private static final Pattern LABEL = Pattern.compile("(\\w+)\"?[=:] ?\"?([\\w.-]+)");
  private static final int MAX_FIELD_NAMES = 1000;

  /** Receives the text of one record. */
  interface Sink {
    void record(String text, String source, String pid) throws IOException;
  }

  private enum Role {
    MESSAGE,
    SOURCE,
    PID,
    LABELS,
    OTHER
  }

  private record Field(Role role, String name) {}

  private final Sink sink;
  private final Map<String, Field> fields = new HashMap<>();

  Exports(Sink sink) {
    this.sink = sink;
  }

  /** The fields found so far in one JSON object or CSV row. */
  private final class Entry {
    private final Map<String, String> source = new TreeMap<>();
    private String pid = "";
    private String text = "";
    private int rank = MESSAGE_FIELDS.size();

    void put(String name, String value) {
      Field field = field(name);
      switch (field.role) {
        case MESSAGE -> {
          if (MESSAGE_FIELDS.indexOf(field.name) < rank) {
            rank = MESSAGE_FIELDS.indexOf(field.name);
            text = value;
          }
        }
        case SOURCE -> source.put(field.name, value);
        case PID -> pid = value;
        case LABELS -> {
          for (Matcher label = LABEL.matcher(value); label.find(); ) {
            if (field(label.group(1)).role == Role.SOURCE) {
              put(label.group(1), label.group(2));
            }
          }
        }
        case OTHER -> {}
      }
    }

    void emit(String message) throws IOException {
      if (!message.isEmpty()) {
        sink.record(message, String.join(" ", source.values()).strip(), pid);
      }
    }
  }

  /** Reads one JSON value: a record, or a document that holds arrays of them. */
  void readJson(JsonReader json) throws IOException {
    Entry entry = new Entry();
    read(json, "", "", entry);
    entry.emit(entry.text);
  }

  /** Returns the separator if the line is the header of the text that follows it, or else 0. */
  char csvSeparator(String line, String following) {
    for (char separator : ",;\t".toCharArray()) {
      List<String> names = Splitter.on(separator).splitToList(line);
      if ((names.size() > 1 || line.matches("(?i)\"\\S+\"|@?message"))
          && names.stream().allMatch(name -> name.matches("\"?[^\"\\[{=]{0,80}\"?"))
          && names.stream().anyMatch(name -> field(name).role == Role.MESSAGE)
          && mostRowsFit(names, following, separator)) {
        return separator;
      }
    }
    return 0;
  }

  /** An application's own first line, such as "Modules: core, log, web", may read like a header. */
  private boolean mostRowsFit(List<String> names, String rows, char separator) {
    boolean messageFirst = field(names.get(0)).role == Role.MESSAGE;
    LogLine first = new LogLine();
    int balance = 0;
    for (CsvRow row : CsvReader.builder().fieldSeparator(separator).build(rows)) {
      byte[] bytes = row.getField(0).getBytes(ISO_8859_1);
      first.read(bytes, 0, bytes.length, "");
      balance +=
          row.getFieldCount() == names.size() && (messageFirst || first.format == null) ? 1 : -1;
    }
    return balance >= 0;
  }

  /** Reads CSV that starts with its header. */
  void readCsv(Reader text, char separator) throws IOException {
    List<String> names = List.of();
    try {
      for (CsvRow row : CsvReader.builder().fieldSeparator(separator).build(text)) {
        if (names.isEmpty()) {
          names = row.getFields();
          continue;
        }
        Entry entry = new Entry();
        for (int i = 0; i < Math.min(names.size(), row.getFieldCount()); i++) {
          entry.put(names.get(i), row.getField(i));
        }
        // A damaged row may hold a pause in another column, which the parser must see to count it.
        boolean whole = row.getFieldCount() == names.size();
        entry.emit(whole ? entry.text : String.join(String.valueOf(separator), row.getFields()));
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void read(JsonReader json, String parent, String name, Entry entry) throws IOException {
    switch (json.peek()) {
      case BEGIN_OBJECT -> {
        json.beginObject();
        while (json.hasNext()) {
          read(json, name, json.nextName(), entry);
        }
        json.endObject();
      }
      case BEGIN_ARRAY -> readArray(json, name, entry);
      // Elastic's schema nests the names: {"host": {"name": ...}}.
      case STRING, NUMBER -> entry.put(name.equals("name") ? parent : name, json.nextString());
      default -> json.skipValue();
    }
  }

  private void readArray(JsonReader json, String name, Entry entry) throws IOException {
    // journald gives a message with control characters as an array of bytes.
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    json.beginArray();
    while (json.hasNext()) {
      JsonToken token = json.peek();
      if (token == JsonToken.BEGIN_OBJECT) {
        readJson(json);
      } else if (token == JsonToken.BEGIN_ARRAY && name.equals("values")) {
        // Loki's API gives [timestamp, line] pairs, after the labels of their stream.
        json.beginArray();
        json.skipValue();
        entry.emit(json.nextString());
        while (json.hasNext()) {
          json.skipValue();
        }
        json.endArray();
      } else if (token == JsonToken.NUMBER && name.equals("MESSAGE")) {
        bytes.write(json.nextInt());
      } else {
        read(json, "", name, entry);
      }
    }
    json.endArray();
    if (bytes.size() > 0) {
      entry.put(name, bytes.toString(ISO_8859_1));
    }
  }

  private Field field(String name) {
    if (fields.size() > MAX_FIELD_NAMES) {
      fields.clear();
    }
    return fields.computeIfAbsent(name, Exports::classify);
  }

  private static Field classify(String field) {
    String name = Ascii.toLowerCase(field).replaceAll("[^a-z\\d]", "");
    Role role =
        MESSAGE_FIELDS.contains(name)
            ? Role.MESSAGE
            : SOURCE_FIELD.matcher(name).matches()
                ? Role.SOURCE
                : PID_FIELD.matcher(name).matches()
                    ? Role.PID
                    : name.equals("labels") ? Role.LABELS : Role.OTHER;
    return new Field(role, name);
  }
}
