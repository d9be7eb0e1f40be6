package io.github.gcphase.internal.source.remote;

import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Attaches by pid. The JDK sends SIGQUIT to do so, which kills a process that has no handler. */
public final class Attacher {
  private static final int SIGQUIT_BIT = 2;
  private static final Duration LOCK_POLL = Duration.ofMillis(50);

  private static final Map<String, Object> LOCKS = new ConcurrentHashMap<>();

  private Attacher() {}

  /** Blocks while the JVM is at a safepoint. The exception's message is one line for the user. */
  public static VirtualMachine attach(long pid) throws IOException {
    // A file lock does not exclude threads. One lock for all JVMs would be held for ever by an
    // attach to a JVM that died before it answered.
    synchronized (LOCKS.computeIfAbsent(TargetProcess.identity(pid), identity -> new Object())) {
      return attachAlone(pid);
    }
  }

  private static VirtualMachine attachAlone(long pid) throws IOException {
    requireJvm(pid);
    // On a timeout the JDK deletes its .attach_pid file. A paused JVM would then take the pending
    // SIGQUIT for a request to print a thread dump. And at half the timeout the JDK signals
    // again, when the pid may belong to another process.
    System.setProperty(
        "sun.tools.attach.attachTimeout", Long.toString(Duration.ofDays(100_000).toMillis()));
    if (!ProcFs.EXISTS) {
      return connect(pid);
    }
    requireSameTempFolder(pid);
    if (ProcFs.hasAttachSocket(pid)) {
      return connect(pid);
    }
    requireSigquitIsSafe(pid);
    try (Closer resources = Closer.create()) {
      lockFirstAttach(pid, resources);
      return connect(pid);
    }
  }

  /** Throws if the JDK would look for the JVM's socket in the wrong folder, and wait for ever. */
  private static void requireSameTempFolder(long pid) throws IOException {
    Path theirs = ProcFs.tempFolder(pid);
    Path ours = ProcFs.tempFolder(ProcessHandle.current().pid());
    Path socketFolder = ProcFs.localPath(pid, theirs);
    if (!isSameFolder(ProcFs.localPath(pid, ours), socketFolder)) {
      throw new IOException(
          "JVM %s keeps its attach socket in %s; use its JDK, as java -XX:AltTempDir=%s -jar gcphase.jar"
              .formatted(pid, theirs, theirs));
    }
    if (ProcFs.namespacePid(pid).equals(Long.toString(pid))
        && !isSameFolder(ours, socketFolder)
        && ignoresMountNamespaces()) {
      throw new IOException(
          "JVM %s has a %s of its own, where this JDK does not look; share it, or run gcphase on JDK 25"
              .formatted(pid, theirs));
    }
  }

  private static boolean isSameFolder(Path one, Path other) throws IOException {
    return one.equals(other)
        || (Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other));
  }

  /**
   * Later updates of JDK 17 and 21 look in a JVM's own /tmp only if it has a pid namespace too.
   * They are detected by a method that earlier updates lack, and that has other parameters in 25.
   */
  private static boolean ignoresMountNamespaces() {
    try {
      Method unused =
          Class.forName("sun.tools.attach.VirtualMachineImpl")
              .getDeclaredMethod("findTargetProcessTmpDirectory", int.class, int.class);
      return true;
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  private static void requireSigquitIsSafe(long pid) throws IOException {
    if (ProcFs.isOpenJ9(pid)) {
      // OpenJ9 attaches without a signal, and writes a javacore file on SIGQUIT.
      if (!System.getProperty("java.vm.name").contains("OpenJ9")) {
        throw new IOException("JVM " + pid + " is OpenJ9, to which only OpenJ9 can attach");
      }
    } else if (!new BigInteger(ProcFs.status(pid, "SigCgt"), 16).testBit(SIGQUIT_BIT)) {
      throw new IOException("JVM " + pid + " is not ready for an attach; it may be starting");
    } else if (!maps(pid, "/hsperfdata_") && ProcFs.isAttachDisabled(pid)) {
      // The JDK checks this itself only if it can read the perf counters.
      throw new IOException("JVM " + pid + " refuses an attach (-XX:+DisableAttachMechanism)");
    }
  }

  /**
   * The first SIGQUIT starts the JVM's attach listener, and a second prints a thread dump. So
   * gcphase's processes exclude each other with a lock on {@code /proc/PID/comm}, which needs no
   * cleanup.
   */
  private static void lockFirstAttach(long pid, Closer resources) {
    try {
      FileChannel file = resources.register(FileChannel.open(ProcFs.path(pid, "comm"), WRITE));
      while (!ProcFs.hasAttachSocket(pid) && file.tryLock() == null) {
        Uninterruptibles.sleepUninterruptibly(LOCK_POLL);
      }
    } catch (IOException e) {
      // Locking is forbidden here, or the process has ended, which the attach then reports.
    }
  }

  private static VirtualMachine connect(long pid) throws IOException {
    try {
      return VirtualMachine.attach(Long.toString(pid));
    } catch (AttachNotSupportedException | IOException e) {
      throw new IOException("cannot attach to JVM " + pid + ": " + e.getMessage(), e);
    }
  }

  /** Throws unless the process is a JVM that this user may monitor. It sends no signal. */
  public static void requireJvm(long pid) throws IOException {
    if (pid <= 0 || ProcessHandle.of(pid).isEmpty()) {
      throw new IOException("there is no process " + pid);
    }
    if (!ProcFs.EXISTS) {
      if (VirtualMachine.list().stream().noneMatch(vm -> vm.id().equals(Long.toString(pid)))) {
        // The list comes from the perf counters' files, and SIGQUIT would kill anything but a JVM.
        throw new IOException(
            "process "
                + pid
                + " shares no perf counters, and on this system a JVM is recognised only by them;"
                + " it has -XX:+PerfDisableSharedMem or -XX:-UsePerfData, is another user's, or is no JVM");
      }
      return;
    }
    if (!ProcFs.status(pid, "Tgid").equals(Long.toString(pid))) {
      throw new IOException(pid + " is a thread of process " + ProcFs.status(pid, "Tgid"));
    }
    int ours = ProcFs.uid(ProcessHandle.current().pid());
    if (ours != 0 && ours != ProcFs.uid(pid) && !ProcFs.canInspect(pid)) {
      String owner = Files.getOwner(ProcFs.path(pid, "")).getName();
      throw new IOException("process " + pid + " belongs to another user; run this as " + owner);
    }
    if (!isJvm(pid)) {
      throw new IOException("process " + pid + " is not a JVM");
    }
  }

  private static boolean isJvm(long pid) throws IOException {
    // Early updates of JDK 8 do not name their threads.
    return ProcFs.canInspect(pid)
        ? maps(pid, "/libjvm.so")
        : ProcFs.hasThread(pid, "VM Thread")
            || ProcFs.isOpenJ9(pid)
            || ProcFs.countersFile(pid) != null;
  }

  private static boolean maps(long pid, String partOfPath) throws IOException {
    return !ProcFs.mappings(pid, partOfPath).isEmpty();
  }
}
