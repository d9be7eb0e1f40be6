package io.github.gcphase.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.internal.core.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads records of this and every earlier format version. */
public final class RecordReader {
  private static final int MAX_BYTES = 16 << 20;

  /** An editor or jq may have added a byte order mark or white space. */
  private static final Pattern START = Pattern.compile("\uFEFF?\\s*\\{\\s*\"formatVersion\"");

  private RecordReader() {}

  /** Whether this is a record, perhaps a damaged one, or a folder that holds one. */
  public static boolean isRecord(Path path) {
    try {
      return Files.isDirectory(path) ? !recordsIn(path).isEmpty() : isRecordFile(path);
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * Returns the lives in a file or folder, oldest first, with every field of this release. Each
   * file that cannot be read is skipped, with one line to {@code problems}.
   */
  public static List<JsonObject> read(Path path, Consumer<String> problems) throws IOException {
    List<JsonObject> lives = new ArrayList<>();
    for (Path file : Files.isDirectory(path) ? recordsIn(path) : List.of(path)) {
      try {
        lives.add(readFile(file));
      } catch (AccessDeniedException e) {
        problems.accept(
            Text.printable(
                file + ": permission denied; a record is private to the user who wrote it"));
      } catch (IOException e) {
        problems.accept(Text.printable(file + ": " + e.getMessage()));
      }
    }
    lives.sort(
        Comparator.comparingLong(
            life -> life.getAsJsonObject("timeline").get("startEpochMillis").getAsLong()));
    return lives;
  }

  private static JsonObject readFile(Path file) throws IOException {
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException("larger than any record (16 MiB)");
    }
    // Before the read, so that a JVM that exits in between is read with its final ending.
    boolean running = RecordFolder.isRunning(file);
    String text = new String(Files.readAllBytes(file), UTF_8);
    try {
      JsonObject life = JsonParser.parseString(text).getAsJsonObject();
      int version = life.get("formatVersion").getAsInt();
      if (version > RecordJson.VERSION) {
        throw new IOException(
            "the record has format version "
                + version
                + " and this gcphase reads up to "
                + RecordJson.VERSION
                + "; use a newer gcphase");
      }
      RecordFields.complete(life);
      if (running) {
        life.getAsJsonObject("ending").addProperty("exit", "");
      }
      if (running || ranOutOfMemory(file, life)) {
        Ending.Kind kind = running ? Ending.Kind.RUNNING : Ending.Kind.FULL_HEAP;
        life.getAsJsonObject("ending").addProperty("kind", kind.name());
      }
      return life;
    } catch (RuntimeException e) {
      throw new IOException(
          "the record is damaged: it is cut short, is not JSON, or lacks a field", e);
    }
  }

  /** Until the service starts again, only the GC log that the JVM has left may show this. */
  private static boolean ranOutOfMemory(Path file, JsonObject record) throws IOException {
    Ending ending = RecordJson.GSON.fromJson(record.get("ending"), Ending.class);
    Life life = RecordJson.GSON.fromJson(record.get("life"), Life.class);
    return life != null
        && ending.kind() == Ending.Kind.NO_WARNING
        && !LeftLog.outOfMemory(Files.getOwner(file), life, ending).isEmpty();
  }

  private static List<Path> recordsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> !file.toString().endsWith(RecordFolder.TEMPORARY) && isRecordFile(file))
          .sorted()
          .toList();
    }
  }

  private static boolean isRecordFile(Path file) {
    // Reading a pipe would take bytes from whoever reads it next.
    if (!Files.isRegularFile(file)) {
      return false;
    }
    if (RecordFolder.NAME.matcher(String.valueOf(file.getFileName())).matches()) {
      return true;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return START.matcher(new String(in.readNBytes(64), UTF_8)).lookingAt();
    } catch (IOException e) {
      return false;
    }
  }
}
