package io.github.gcphase.internal.record;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import com.google.gson.stream.JsonReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The start of a record whose writer has ended. */
record EndedLife(Path file, Ending ending, Life life) {
  /** Reads only as far as needed. Returns null for a file that this release has not written. */
  static @Nullable EndedLife read(Path file) throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file, NOFOLLOW_LINKS))) {
      in.mark(RecordHeader.START.length());
      String start = new String(in.readNBytes(RecordHeader.START.length()), US_ASCII);
      if (!start.equals(RecordHeader.START)) {
        return null;
      }
      in.reset();
      JsonReader json = new JsonReader(new InputStreamReader(in, UTF_8));
      json.beginObject();
      String unusedName = json.nextName();
      json.skipValue();
      unusedName = json.nextName();
      Ending ending = RecordJson.GSON.fromJson(json, Ending.class);
      requireNonNull(ending.kind());
      return json.nextName().equals("life")
          ? new EndedLife(file, ending, RecordJson.GSON.fromJson(json, Life.class))
          : null;
    }
  }

  boolean endedWithFullHeap() {
    return ending.kind() == Ending.Kind.FULL_HEAP;
  }

  boolean failed() {
    return ending.kind() != Ending.Kind.EXIT && ending.kind() != Ending.Kind.MONITOR_STOPPED;
  }

  /** Whether only its monitor ended, and the JVM is the one that has this pid now. */
  boolean isOfRunningJvm(long pid) {
    return life.pid() == pid
        && (ending.kind() == Ending.Kind.MONITOR_STOPPED || ending.kind() == Ending.Kind.UNKNOWN)
        && ProcessHandle.of(pid)
            .flatMap(jvm -> jvm.info().startInstant())
            .filter(start -> start.toEpochMilli() < endEpochMillis())
            .isPresent();
  }

  long endEpochMillis() {
    return ending.epochMillis();
  }

  /**
   * Adds what the JVM's GC log says of its end, also to the file, since the log is soon removed.
   */
  EndedLife withLeftLog() throws IOException {
    String finding =
        ending.kind() == Ending.Kind.NO_WARNING || endedWithFullHeap()
            ? LeftLog.outOfMemory(Files.getOwner(file), life, ending)
            : "";
    if (finding.isEmpty()) {
      return this;
    }
    Ending full = ending.withFullHeap();
    try (OutputStream out = Files.newOutputStream(file, WRITE, NOFOLLOW_LINKS)) {
      out.write(RecordHeader.of(full).getBytes(US_ASCII));
    }
    return new EndedLife(
        file, full, life.topFinding().isEmpty() ? life.withTopFinding(finding) : life);
  }
}
