package io.github.gcphase.internal.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Attaches by pid. The JDK does that by sending SIGQUIT, which ends any process that does not
 * expect it.
 */
public final class Attacher {
  private static final int SIGQUIT_BIT = 2;

  private Attacher() {}

  /** Waits while the JVM is in a pause. The exception's message is one line for the user. */
  public static VirtualMachine attach(long pid) throws IOException {
    requireJvm(pid);
    if (hasProc()
        && !new BigInteger(status(pid, "SigCgt"), 16).testBit(SIGQUIT_BIT)
        && !Files.exists(socket(pid))) {
      throw new IOException("JVM " + pid + " is not ready for an attach; it may be starting");
    }
    try {
      return VirtualMachine.attach(Long.toString(pid));
    } catch (AttachNotSupportedException | IOException e) {
      throw new IOException("cannot attach to JVM " + pid + ": " + e.getMessage(), e);
    }
  }

  /**
   * Throws unless this is the pid of a JVM that this user may watch. It does not touch the process.
   */
  public static void requireJvm(long pid) throws IOException {
    if (pid <= 0 || ProcessHandle.of(pid).isEmpty()) {
      throw new IOException("there is no process " + pid);
    }
    if (!hasProc()) {
      if (VirtualMachine.list().stream().noneMatch(vm -> vm.id().equals(Long.toString(pid)))) {
        throw new IOException("process " + pid + " is not a JVM of this user");
      }
      return;
    }
    if (!status(pid, "Tgid").equals(Long.toString(pid))) {
      throw new IOException(pid + " is a thread of process " + status(pid, "Tgid"));
    }
    try (Stream<String> maps = Files.lines(proc(pid).resolve("maps"), ISO_8859_1)) {
      if (maps.noneMatch(map -> map.contains("/libjvm.so"))) {
        throw new IOException("process " + pid + " is not a JVM");
      }
    } catch (AccessDeniedException e) {
      throw new IOException(
          "process "
              + pid
              + " belongs to another user; run this as "
              + Files.getOwner(proc(pid)).getName(),
          e);
    }
  }

  /** Returns the last word of a line in Linux's status of a process, or empty text. */
  public static String status(long pid, String field) throws IOException {
    for (String line : Files.readAllLines(proc(pid).resolve("status"), ISO_8859_1)) {
      if (line.startsWith(field + ":")) {
        return line.substring(line.lastIndexOf('\t') + 1).strip();
      }
    }
    return "";
  }

  private static Path socket(long pid) throws IOException {
    return proc(pid).resolve("root/tmp/.java_pid" + status(pid, "NSpid"));
  }

  static boolean hasProc() {
    return Files.exists(Path.of("/proc/self/status"));
  }

  static Path proc(long pid) {
    return Path.of("/proc", Long.toString(pid));
  }
}
