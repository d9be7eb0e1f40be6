package io.github.gcphase.internal.source.remote;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Another JVM's process, as the operating system reports it. Nothing here waits for that JVM. */
final class TargetProcess {
  /** Whether a process can run. */
  enum State {
    RUNNING,
    /** By a signal such as SIGSTOP. */
    STOPPED,
    /** Exited, even if it is still a zombie. */
    ENDED
  }

  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  /** The index of the start time among the fields of {@code stat} that follow the name. */
  private static final int START_FIELD = 19;

  private final ProcessHandle handle;
  private final String identity;
  private final Path temp;

  /** The exception's message is one line for the user. */
  TargetProcess(long pid) throws IOException {
    Attacher.requireJvm(pid);
    handle = ProcessHandle.of(pid).orElseThrow(() -> new IOException("JVM " + pid + " has ended"));
    identity = identity(pid);
    temp = ProcFs.EXISTS ? ProcFs.tempFolder(pid) : Path.of(System.getProperty("java.io.tmpdir"));
  }

  /**
   * Returns {@code pid-start}, which no later process shares, or empty text if none has the pid.
   */
  static String identity(long pid) {
    if (!ProcFs.EXISTS) {
      return ProcessHandle.of(pid)
          .map(p -> pid + "-" + p.info().startInstant().map(Instant::toEpochMilli).orElse(0L))
          .orElse("");
    }
    List<String> stat = stat(pid);
    return stat.isEmpty() ? "" : pid + "-" + stat.get(START_FIELD);
  }

  String identity() {
    return identity;
  }

  long pid() {
    return handle.pid();
  }

  State state() {
    List<String> stat = ProcFs.EXISTS ? stat(pid()) : List.of();
    if (stat.isEmpty()) {
      // The read also fails if this process has no descriptor or memory left.
      boolean exists = ProcFs.EXISTS ? Files.exists(ProcFs.path(pid(), "")) : handle.isAlive();
      return exists ? State.RUNNING : State.ENDED;
    }
    if (!identity.equals(pid() + "-" + stat.get(START_FIELD))) {
      return State.ENDED;
    }
    return switch (stat.get(0)) {
      case "Z", "X" -> State.ENDED;
      case "T" -> State.STOPPED;
      default -> State.RUNNING;
    };
  }

  boolean hasEnded() {
    return state() == State.ENDED;
  }

  /** HotSpot starts its service thread late, after it has begun to handle signals. */
  boolean isStarting() throws IOException {
    return ProcFs.EXISTS && !ProcFs.hasThread(pid(), "Service Thread") && !ProcFs.isOpenJ9(pid());
  }

  /** Linux gives the boot time in whole seconds, so this may be a second early. */
  Optional<Instant> start() {
    return handle.info().startInstant();
  }

  Optional<Duration> cpuTime() {
    return handle.info().totalCpuDuration();
  }

  /** Translates an absolute path of the JVM, which may be in a container, into one of ours. */
  Path localPath(Path inJvm) throws IOException {
    return ProcFs.EXISTS ? ProcFs.localPath(pid(), inJvm) : inJvm;
  }

  /** HotSpot's temporary folder, which ignores the JVM's {@code java.io.tmpdir}. */
  Path temp() {
    return temp;
  }

  boolean isOfAnotherUser() throws IOException {
    return ProcFs.EXISTS && uid() != ProcFs.uid(ProcessHandle.current().pid());
  }

  /** The owner of the files that it creates. For Linux only. */
  int uid() throws IOException {
    return ProcFs.uid(pid());
  }

  /** The processors in its affinity mask, or -1. */
  long allowedCpus() {
    try {
      return new BigInteger(ProcFs.status(pid(), "Cpus_allowed").replace(",", ""), 16).bitCount();
    } catch (IOException | NumberFormatException e) {
      return UNKNOWN;
    }
  }

  Path countersFile() throws IOException {
    if (!ProcFs.EXISTS) {
      return temp().resolve("hsperfdata_" + System.getProperty("user.name") + "/" + pid());
    }
    Path file = ProcFs.countersFile(pid());
    if (file == null) {
      throw new IOException("the JVM shares none (-XX:+PerfDisableSharedMem or -XX:-UsePerfData)");
    }
    return file;
  }

  /** Whether its flags disable the attach, whose SIGQUIT would then print a thread dump. */
  boolean isAttachDisabled() throws IOException {
    return ProcFs.EXISTS && ProcFs.isAttachDisabled(pid());
  }

  /** How far its {@code System.nanoTime} is ahead of ours, in a time namespace. */
  long clockOffsetNanos() throws IOException {
    return clockOffset(ProcFs.path(pid(), "")) - clockOffset(Path.of("/proc/self"));
  }

  private static long clockOffset(Path process) throws IOException {
    Path offsets = process.resolve("timens_offsets");
    if (!Files.exists(offsets)) {
      return 0;
    }
    // The monotonic clock comes first, as its name, seconds and nanoseconds.
    List<String> words = WORDS.splitToList(Files.readString(offsets));
    return words.size() < 3
        ? 0
        : Duration.ofSeconds(Long.parseLong(words.get(1)), Long.parseLong(words.get(2))).toNanos();
  }

  /** Returns no fields if they cannot be read, as for a process that is gone. */
  private static List<String> stat(long pid) {
    // The main thread's file, because the kernel sums over all threads for the process's.
    try {
      String stat = ProcFs.read(pid, "task/" + pid + "/stat");
      List<String> fields = WORDS.splitToList(stat.substring(stat.lastIndexOf(')') + 1));
      return fields.size() > START_FIELD ? fields : List.of();
    } catch (IOException e) {
      return List.of();
    }
  }
}
