package io.github.gcphase.internal.source.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.sun.tools.attach.VirtualMachine;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs diagnostic commands in another JVM. A command blocks while that JVM is at a safepoint. */
final class AttachJcmd implements Jcmd {
  private static final int MAX_REPLY_BYTES = 1 << 20;

  private final TargetProcess target;

  /** Needs no detach: HotSpot uses a new connection for each command. */
  private @Nullable VirtualMachine attached;

  AttachJcmd(TargetProcess target) {
    this.target = target;
  }

  @Override
  public String run(String command, String... arguments) throws IOException {
    requireAlive();
    VirtualMachine vm = attached();
    // The attach may have waited so long that the pid is now another JVM's.
    requireAlive();
    String line = (command + " " + String.join(" ", arguments)).strip();
    // The jar's manifest exports this class, which --release hides from the compiler.
    try (InputStream reply =
        (InputStream) vm.getClass().getMethod("executeJCmd", String.class).invoke(vm, line)) {
      // JDK 17's attach stream mistakes a read at an offset, so readNBytes ends at 4,096 bytes.
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      ByteStreams.limit(reply, MAX_REPLY_BYTES).transferTo(bytes);
      return bytes.toString(UTF_8);
    } catch (InvocationTargetException e) {
      throw new IOException(command + " failed: " + e.getTargetException().getMessage(), e);
    } catch (ReflectiveOperationException e) {
      throw new IOException("diagnostic commands need java -jar gcphase.jar", e);
    }
  }

  private void requireAlive() throws IOException {
    if (target.hasEnded()) {
      throw new IOException("JVM " + target.pid() + " has ended");
    }
  }

  /** Whether this thread has sent its command. The attach API has no call that only sends. */
  static boolean awaitsReply(Thread thread) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(
            frame ->
                frame.getClassName().startsWith("sun.tools.attach.")
                    && frame.getMethodName().equals("read"));
  }

  /**
   * Attaches once: on newer JDKs the attach itself waits for a reply, so no command could be queued
   * for a paused JVM. It attaches again only if a cleaner of /tmp has removed the JVM's socket.
   */
  private synchronized VirtualMachine attached() throws IOException {
    if (attached == null || (ProcFs.EXISTS && !ProcFs.hasAttachSocket(target.pid()))) {
      attached = Attacher.attach(target.pid());
    }
    return attached;
  }
}
