package io.github.gcphase.internal.jmx.sampling;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ObjectArrays;
import io.github.gcphase.internal.jmx.sampling.JfrSampler.Folder;
import io.github.gcphase.internal.jmx.sampling.JfrSampler.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/**
 * Runs gcphase's JFR recordings so that the JVM's other recordings lose nothing.
 *
 * <p>All recordings share one set of buffers. While any is on disk the buffers go to its files, and
 * a recording in memory ({@code disk=false}) loses its events. Events cannot be read in any other
 * way. So gcphase does not start beside a recording in memory, and stops when one begins.
 */
final class Recordings {
  private static final String NAME = "gcphase-sample-";

  /** The JVM stops a recording by itself this much later, in case this process has died. */
  private static final int GRACE_SECONDS = 10;

  /** JFR drops its oldest chunks, of about 12 MiB each, beyond this size. */
  private static final long MAX_BYTES = 16 << 20;

  /** The byte of a chunk's header that is 0 once the chunk is finished. */
  private static final int CHUNK_STATE = 64;

  private final SampledJvm jvm;
  private final Folders folders;
  private final Set<Recording> onDisk = new HashSet<>();

  /** The other running recordings, when they were last found to be on disk. */
  private List<String> othersOnDisk = List.of();

  Recordings(SampledJvm jvm, Folders folders) {
    this.jvm = jvm;
    this.folders = folders;
  }

  /** One recording, with a folder for its settings and its file. */
  final class Recording implements Closeable {
    // JFR.stop selects by name, so no other recording may have this one.
    private final String name = NAME + Long.toHexString(System.nanoTime());
    private final Folder folder;
    private boolean running;

    // As of the last JFR.check.
    private @Nullable Path repository;
    private @Nullable Set<Path> chunks;

    private Recording(Folder folder) {
      this.folder = folder;
    }

    /**
     * Whether it has stopped, or must stop until it is known where a new recording is kept. The JVM
     * never frees the strings of a JFR command that comes through an attach. So it is asked only
     * after JFR has begun a new chunk, as it does whenever a recording starts or stops.
     */
    boolean isDisturbed() throws IOException {
      synchronized (Recordings.this) {
        if (!running || chunksIn(repository).equals(chunks)) {
          return !running;
        }
        repository = repository();
        Set<Path> before = chunksIn(repository);
        String recordings = jvm.run("JFR.check");
        if (!recordings.contains(name)) {
          throw new IOException("its JFR recording was stopped");
        }
        if (before.isEmpty()) {
          throw new IOException(
              "JFR's repository cannot be read, so a new recording would not be noticed");
        }
        boolean undisturbed = areKnown(others(recordings));
        chunks = undisturbed ? before : null;
        return !undisturbed;
      }
    }

    /** Stops it, and reads its events. */
    void read(Consumer<RecordedEvent> events) throws IOException {
      stop();
      Path file = folder.path().resolve(JfrSampler.FILE);
      if (!Files.isRegularFile(file, NOFOLLOW_LINKS) || Files.size(file) == 0) {
        throw new IOException("JFR wrote no recording; its disk may be full");
      }
      if (Files.size(file) > 4 * MAX_BYTES) {
        throw new IOException("the recording is too large to read; try fewer seconds");
      }
      try (RecordingFile recording = new RecordingFile(file)) {
        while (recording.hasMoreEvents()) {
          events.accept(recording.readEvent());
        }
      }
    }

    @Override
    public void close() throws IOException {
      try (folder) {
        stop();
      }
    }

    private void start(List<String> settings, String... more) throws IOException {
      try {
        String file = folder.write("sample.jfc", jfc(settings));
        String[] arguments = {"name=" + name, "settings=\"" + file + "\"", "dumponexit=false"};
        String reply = jvm.runOwn("JFR.start", ObjectArrays.concat(arguments, more, String.class));
        running = reply.contains("Started recording");
        if (!running) {
          throw new IOException("JFR did not start: " + reply.strip());
        }
      } finally {
        if (!running) {
          folder.close();
        }
      }
    }

    private void stop() throws IOException {
      synchronized (Recordings.this) {
        if (running) {
          running = false;
          onDisk.remove(this);
          String unused = jvm.runOwn("JFR.stop", "name=" + name);
        }
      }
    }
  }

  /** Starts a recording on disk, with settings such as {@code jdk.SystemGC#enabled=true}. */
  synchronized Recording start(List<String> settings, long seconds) throws IOException {
    jvm.keepJfrCommandsQuiet();
    // The first such command starts JFR.
    List<String> others = others(jvm.runOwn("JFR.check"));
    if (!areKnown(others)) {
      if (!onDisk.isEmpty()) {
        throw new IOException("another JFR recording has just begun; try again");
      }
      if (!isChunkOpen()) {
        throw new IOException(
            "a JFR recording runs in memory (disk=false), and would lose its events: "
                + others.get(0));
      }
    }
    othersOnDisk = others;
    Recording recording = new Recording(folders.create());
    recording.start(
        settings,
        "maxsize=" + MAX_BYTES,
        "duration=" + (seconds + GRACE_SECONDS) + "s",
        "filename=\"" + recording.folder.pathInJvm() + "/" + JfrSampler.FILE + "\"");
    onDisk.add(recording);
    return recording;
  }

  /**
   * Stops gcphase's recordings, which hide whether the others are on disk, and starts one again if
   * they are. Meanwhile a recording in memory keeps the settings in force.
   */
  synchronized Recording restart(List<String> settings, long seconds) throws IOException {
    try (Recording inMemory = new Recording(folders.create())) {
      inMemory.start(settings, "disk=false");
      for (Recording recording : List.copyOf(onDisk)) {
        recording.stop();
      }
      return start(settings, seconds);
    }
  }

  private boolean areKnown(List<String> others) {
    return others.isEmpty() || others.equals(othersOnDisk);
  }

  private static List<String> others(String recordings) {
    return recordings
        .lines()
        .filter(line -> line.endsWith("(running)") && !line.contains(NAME))
        .toList();
  }

  /**
   * No command tells whether a recording is on disk. If one is, the repository has an open chunk.
   */
  private boolean isChunkOpen() throws IOException {
    for (Path file : chunksIn(repository())) {
      try (InputStream chunk = Files.newInputStream(file, NOFOLLOW_LINKS)) {
        byte[] header = chunk.readNBytes(CHUNK_STATE + 1);
        // Before JDK 14 only the name shows it.
        if (file.toString().endsWith(".part")
            || header.length <= CHUNK_STATE
            || header[CHUNK_STATE] != 0) {
          return true;
        }
      } catch (NoSuchFileException e) {
        // JFR has just dropped an old chunk.
      }
    }
    return false;
  }

  /** Returns null until JFR has made its folder. */
  private @Nullable Path repository() throws IOException {
    Path inJvm =
        Path.of(SampledJvm.find("Repository path: (.*)", jvm.run("JFR.configure")).strip());
    return inJvm.isAbsolute() ? folders.localPath(inJvm) : null;
  }

  private static Set<Path> chunksIn(@Nullable Path repository) throws IOException {
    if (repository == null || !Files.isDirectory(repository)) {
      return Set.of();
    }
    try (Stream<Path> files = Files.list(repository)) {
      return files.filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS)).collect(toSet());
    }
  }

  /** Before JDK 17 only a settings file can enable an event. */
  private static String jfc(List<String> settings) {
    StringBuilder xml = new StringBuilder("<configuration version=\"2.0\">\n");
    for (String setting : settings) {
      xml.append(
          setting.replaceFirst(
              "(.*)#(.*)=(.*)", "<event name=\"$1\"><setting name=\"$2\">$3</setting></event>\n"));
    }
    return xml.append("</configuration>\n").toString();
  }
}
